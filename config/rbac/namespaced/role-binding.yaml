apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: brickyard-manager
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: brickyard-manager
subjects:
  - kind: ServiceAccount
    name: brickyard
    namespace: brickyard-system
