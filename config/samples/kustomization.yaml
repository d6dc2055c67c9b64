apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - secret.yaml
  - secret-scope.yaml
  - cluster.yaml
  - job.yaml
  - run.yaml
