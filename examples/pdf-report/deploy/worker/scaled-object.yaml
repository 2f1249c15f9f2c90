apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker
spec:
  scaleTargetRef:
    name: worker
  minReplicaCount: 0
  # Of max_connections = 1000, 200 are kept for the API, migrations and people. A worker holds at
  # most 4, and 1 for each of its 4 slots; a rollout adds a fifth more pods: 800 / 8 / 1.2 = 83.
  maxReplicaCount: 80
  # How long a first job can go unnoticed while there are no workers.
  pollingInterval: 5
  # With the backlog unreadable, keep the fleet that there is, and never leave it at zero.
  fallback:
    failureThreshold: 3
    replicas: 4
    behavior: currentReplicasIfHigher
  triggers:
    - type: metrics-api
      metricType: AverageValue
      metadata:
        url: http://api-ops.pdf-report.svc:9090/backlog?queue=default&slots=4&drain_seconds=120
        valueLocation: desired_workers
        # The value is already a number of workers.
        targetValue: "1"
