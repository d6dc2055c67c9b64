apiVersion: databricks.brickyard.dev/v1alpha1
kind: Job
metadata:
  name: sample-job
spec:
  dependsOn:
    - { kind: SecretScope, name: sample-scope }
    - { kind: File, name: sample-orders }
    - { kind: WorkspaceItem, name: sample-check }
    - { kind: WorkspaceItem, name: sample-report }
  # The body of jobs/create. Each *_ref stands for the id of the object of that name in this namespace.
  settings:
    description: Checks the orders, loads them and sums them up.
    timeout_seconds: 1800
    tasks:
      - task_key: check
        existing_cluster_ref:
          name: sample-cluster
        notebook_task:
          notebook_path: /Shared/brickyard-sample/check
      - task_key: load
        depends_on:
          - task_key: check
        pipeline_task:
          pipeline_ref:
            name: sample-pipeline
      - task_key: report
        depends_on:
          - task_key: load
        sql_task:
          warehouse_ref:
            name: sample-warehouse
          file:
            path: /Workspace/Shared/brickyard-sample/report.sql
            source: WORKSPACE
