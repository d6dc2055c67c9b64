apiVersion: databricks.brickyard.dev/v1alpha1
kind: Run
metadata:
  name: sample-run
spec:
  # The body of jobs/run-now. It executes once; applying this file again does not repeat it.
  runNow:
    # Stands for job_id: the Job of this name in this namespace.
    job_ref:
      name: sample-nightly
