# With a language, it is a notebook.
apiVersion: databricks.brickyard.dev/v1alpha1
kind: WorkspaceItem
metadata:
  name: sample-check
spec:
  path: /Shared/brickyard-sample/check
  language: PYTHON
  contentFrom:
    configMapKeyRef:
      name: sample-sources
      key: check.py
---
# Without one, it is a plain file.
apiVersion: databricks.brickyard.dev/v1alpha1
kind: WorkspaceItem
metadata:
  name: sample-load
spec:
  path: /Shared/brickyard-sample/load.sql
  contentFrom:
    configMapKeyRef:
      name: sample-sources
      key: load.sql
---
apiVersion: databricks.brickyard.dev/v1alpha1
kind: WorkspaceItem
metadata:
  name: sample-report
spec:
  path: /Shared/brickyard-sample/report.sql
  content: |
    SELECT country, sum(amount) AS revenue FROM main.default.brickyard_orders GROUP BY country;
