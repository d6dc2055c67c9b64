apiVersion: v1
kind: Namespace
metadata:
  name: brickyard-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
