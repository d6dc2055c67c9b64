apiVersion: databricks.brickyard.dev/v1alpha1
kind: SqlWarehouse
metadata:
  name: sample-warehouse
spec:
  # The body of POST /sql/warehouses. Databricks starts a new warehouse, and this one stops after ten idle minutes.
  settings:
    cluster_size: 2X-Small
    max_num_clusters: 1
    warehouse_type: PRO
    enable_serverless_compute: true
    auto_stop_mins: 10
