apiVersion: databricks.brickyard.dev/v1alpha1
kind: Job
metadata:
  name: sample-job
spec:
  # The body of jobs/create.
  settings:
    description: Lists the Python packages on the sample cluster.
    timeout_seconds: 1800
    schedule:
      quartz_cron_expression: 0 0 3 * * ?
      timezone_id: UTC
      pause_status: PAUSED
    tasks:
      - task_key: list-packages
        # Stands for existing_cluster_id: the Cluster of this name in this namespace.
        existing_cluster_ref:
          name: sample-cluster
        # Runs `pip list`, so the workspace needs no notebook or file.
        python_wheel_task:
          package_name: pip
          entry_point: pip
          parameters: [list]
