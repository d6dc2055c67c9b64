apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: brickyard-leader-election
  namespace: brickyard-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: brickyard-leader-election
subjects:
  - kind: ServiceAccount
    name: brickyard
    namespace: brickyard-system
