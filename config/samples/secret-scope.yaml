apiVersion: databricks.brickyard.dev/v1alpha1
kind: SecretScope
metadata:
  name: sample-scope
spec:
  name: brickyard-sample
  secrets:
    # In a notebook: dbutils.secrets.get("brickyard-sample", "db-password")
    - key: db-password
      secretKeyRef:
        name: sample-database
        key: password
