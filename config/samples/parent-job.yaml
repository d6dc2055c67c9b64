apiVersion: databricks.brickyard.dev/v1alpha1
kind: Job
metadata:
  name: sample-nightly
spec:
  settings:
    description: Starts the night's jobs.
    timeout_seconds: 3600
    schedule:
      quartz_cron_expression: 0 0 3 * * ?
      timezone_id: UTC
      pause_status: PAUSED
    tasks:
      - task_key: orders
        run_job_task:
          job_ref:
            name: sample-job
