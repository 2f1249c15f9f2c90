apiVersion: v1
kind: ServiceAccount
metadata:
  name: worker
  annotations:
    # A role that holds the WorkerPolicy of aws/queue.yaml.
    eks.amazonaws.com/role-arn: arn:aws:iam::123456789012:role/pdf-report-worker
