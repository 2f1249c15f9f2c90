apiVersion: v1
kind: ServiceAccount
metadata:
  name: api
  annotations:
    # A role that holds the ApiPolicy of aws/queue.yaml.
    eks.amazonaws.com/role-arn: arn:aws:iam::123456789012:role/pdf-report-api
