apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata:
  name: worker
spec:
  # As in ../../worker/scaled-object.yaml.
  maxReplicaCount: 80
  pollingInterval: 5
  # The default would delete running pods whenever this file changes.
  rollout:
    strategy: gradual
  # KEDA starts as many pods as this value, less those that it has. It never stops one.
  triggers:
    - type: metrics-api
      metadata:
        url: http://api-ops.pdf-report.svc:9090/backlog?queue=default&slots=4&drain_seconds=120&start_up_seconds=45
        valueLocation: desired_workers
        targetValue: "1"
        authMode: bearer
      authenticationRef:
        name: worker
  jobTargetRef:
    # The ledger retries a crashed pod's jobs, and KEDA starts another pod if one is needed.
    backoffLimit: 0
    template:
      metadata:
        labels:
          app.kubernetes.io/name: pdf-report
          app.kubernetes.io/component: worker
      spec:
        restartPolicy: Never
        serviceAccountName: worker
        # For a node that is drained.
        terminationGracePeriodSeconds: 60
        automountServiceAccountToken: false
        securityContext:
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        containers:
          - name: worker
            image: pdf-report
            args: [worker]
            envFrom:
              - configMapRef: { name: settings }
            env:
              # Longer than the minute for which the signal remembers a job, or KEDA would replace the pod at once.
              - { name: STOP_WHEN_IDLE, value: 70s }
              - { name: SHUTDOWN_GRACE, value: 50s }
              - name: DATABASE_URL
                valueFrom:
                  secretKeyRef: { name: pdf-report, key: DATABASE_URL }
              - name: METRICS_TOKEN
                valueFrom:
                  secretKeyRef: { name: pdf-report, key: METRICS_TOKEN }
            ports:
              - { name: ops, containerPort: 9090 }
            livenessProbe:
              httpGet: { path: /healthz, port: ops }
              periodSeconds: 10
              timeoutSeconds: 3
              failureThreshold: 3
            resources:
              requests: { cpu: "1", memory: 512Mi }
              limits: { memory: 1Gi }
            securityContext:
              allowPrivilegeEscalation: false
              readOnlyRootFilesystem: true
              capabilities:
                drop: [ALL]
