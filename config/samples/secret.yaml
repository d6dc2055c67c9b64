apiVersion: v1
kind: Secret
metadata:
  name: sample-database
  labels:
    # Brickyard reads no Secret that lacks this label.
    databricks.brickyard.dev/readable: 'true'
stringData:
  password: not-a-real-password
