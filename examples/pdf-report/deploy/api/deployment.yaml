apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  # No `replicas`: each apply would undo the autoscaler's choice.
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  template:
    spec:
      serviceAccountName: api
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: api
      containers:
        - name: api
          image: pdf-report
          args: [api]
          envFrom:
            - configMapRef: { name: settings }
          env:
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: { name: pdf-report, key: DATABASE_URL }
            - name: METRICS_TOKEN
              valueFrom:
                secretKeyRef: { name: pdf-report, key: METRICS_TOKEN }
            - name: TOKEN_SECRET
              valueFrom:
                secretKeyRef: { name: pdf-report, key: TOKEN_SECRET }
          ports:
            - { name: http, containerPort: 8080 }
            - { name: ops, containerPort: 9090 }
            - { name: grpc, containerPort: 9091 }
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
          lifecycle:
            # Nodes go on routing to a stopping pod until they hear that it left the Service.
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: 250m, memory: 128Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
