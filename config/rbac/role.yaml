# Written by `npm run generate`. Do not edit.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: brickyard-manager
rules:
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - create
      - patch
  - apiGroups:
      - ""
    resources:
      - namespaces
    resourceNames:
      - kube-system
    verbs:
      - get
  - apiGroups:
      - ""
    resources:
      - secrets
    verbs:
      - list
      - watch
  - apiGroups:
      - apiextensions.k8s.io
    resources:
      - customresourcedefinitions
    resourceNames:
      - databricksclusters.databricks.brickyard.dev
      - databricksjobs.databricks.brickyard.dev
      - databricksruns.databricks.brickyard.dev
      - databrickssecretscopes.databricks.brickyard.dev
    verbs:
      - get
  - apiGroups:
      - databricks.brickyard.dev
    resources:
      - databricksclusters
    verbs:
      - get
      - list
      - patch
      - watch
  - apiGroups:
      - databricks.brickyard.dev
    resources:
      - databricksclusters/status
    verbs:
      - patch
  - apiGroups:
      - databricks.brickyard.dev
    resources:
      - databricksjobs
    verbs:
      - get
      - list
      - patch
      - watch
  - apiGroups:
      - databricks.brickyard.dev
    resources:
      - databricksjobs/status
    verbs:
      - patch
  - apiGroups:
      - databricks.brickyard.dev
    resources:
      - databricksruns
    verbs:
      - delete
      - get
      - list
      - patch
      - watch
  - apiGroups:
      - databricks.brickyard.dev
    resources:
      - databricksruns/status
    verbs:
      - patch
  - apiGroups:
      - databricks.brickyard.dev
    resources:
      - databrickssecretscopes
    verbs:
      - get
      - list
      - patch
      - watch
  - apiGroups:
      - databricks.brickyard.dev
    resources:
      - databrickssecretscopes/status
    verbs:
      - patch
