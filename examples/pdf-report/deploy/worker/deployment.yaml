apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  # No `replicas`: each apply would undo KEDA's choice.
  # A rollout does not wait for old pods to exit, and they keep their Postgres connections until
  # they do. Pausing for a termination period at each step holds the extra pods to about a fifth.
  minReadySeconds: 60
  strategy:
    rollingUpdate: { maxSurge: 10%, maxUnavailable: 0 }
  template:
    spec:
      serviceAccountName: worker
      # The longest job (40 s) < SHUTDOWN_GRACE < this, which leaves time to record outcomes.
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
            - name: SHUTDOWN_GRACE
              value: 50s
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: { name: pdf-report, key: DATABASE_URL }
            - name: METRICS_TOKEN
              valueFrom:
                secretKeyRef: { name: pdf-report, key: METRICS_TOKEN }
          ports:
            - { name: ops, containerPort: 9090 }
          startupProbe:
            httpGet: { path: /healthz, port: ops }
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /ready, port: ops }
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 2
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
