apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: brickyard-manager
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: brickyard-manager
subjects:
  - kind: ServiceAccount
    name: brickyard
    namespace: brickyard-system
