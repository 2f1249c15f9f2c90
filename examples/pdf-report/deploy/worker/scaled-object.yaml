# From `workerctl keda`. Needs KEDA 2.19 or later.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: "worker"
spec:
  scaleTargetRef:
    name: "worker"
  minReplicaCount: 0
  # Of max_connections = 1000, 200 are kept for the API, migrations and people. A worker holds at
  # most 4, and 1 for each of its 4 slots; a rollout adds a fifth more pods: 800 / 8 / 1.2 = 83.
  maxReplicaCount: 80
  # How long a first job can go unnoticed by a poll while there are no workers.
  pollingInterval: 5
  # With the backlog unreadable, keep the fleet that there is, and never leave it at zero.
  fallback:
    failureThreshold: 3
    replicas: 4
    behavior: currentReplicasIfHigher
  advanced:
    horizontalPodAutoscalerConfig:
      # Without this, the HPA goes on adding pods after the work is done, and keeps them for five minutes.
      behavior:
        scaleUp:
          stabilizationWindowSeconds: 0
          policies:
            - { type: Percent, value: 400, periodSeconds: 15 }
            - { type: Pods, value: 20, periodSeconds: 15 }
        # The signal is already a minute's average, and never too few for the running jobs.
        scaleDown:
          stabilizationWindowSeconds: 0
  triggers:
    - type: external-push
      metricType: AverageValue
      metadata:
        scalerAddress: "api-ops.pdf-report.svc:9091"
        queue: "default"
        slots: "4"
        drainSeconds: "120"
        startUpSeconds: "45"
        # A variable of the workers' container.
        tokenFromEnv: METRICS_TOKEN
    # `fallback` does nothing for a push trigger whose server is down. It does for this one.
    - type: metrics-api
      metricType: AverageValue
      metadata:
        url: "http://api-ops.pdf-report.svc:9090/backlog?queue=default&slots=4&drain_seconds=120&start_up_seconds=45"
        valueLocation: desired_workers
        # The value is already a number of workers.
        targetValue: "1"
        authMode: bearer
      authenticationRef:
        name: "worker"
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: "worker"
spec:
  secretTargetRef:
    - { parameter: token, name: "pdf-report", key: METRICS_TOKEN }
