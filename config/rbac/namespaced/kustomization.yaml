# What a manager with --watch-namespaces needs in each of them, in place of its ClusterRole:
#   kubectl apply -k config/rbac/namespaced --namespace payments
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - role.yaml
  - role-binding.yaml
