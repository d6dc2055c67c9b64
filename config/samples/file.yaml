apiVersion: databricks.brickyard.dev/v1alpha1
kind: File
metadata:
  name: sample-orders
spec:
  path: /Volumes/main/default/brickyard_sample/orders/orders.csv
  contentFrom:
    configMapKeyRef:
      name: sample-sources
      key: orders.csv
