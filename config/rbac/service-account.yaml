apiVersion: v1
kind: ServiceAccount
metadata:
  name: brickyard
  namespace: brickyard-system
