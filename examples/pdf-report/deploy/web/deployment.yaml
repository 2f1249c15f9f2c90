apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  template:
    spec:
      terminationGracePeriodSeconds: 60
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
              app.kubernetes.io/component: web
      containers:
        - name: nginx
          image: pdf-report-web
          command: [nginx, -p, /tmp, -e, stderr, -c, /etc/pdf-report/nginx.conf, -g, daemon off;]
          ports:
            - { name: https, containerPort: 8443 }
          # The probes ask Nginx alone: the static files are still served when the API is down.
          readinessProbe:
            httpGet: { path: /, port: https, scheme: HTTPS }
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 2
          livenessProbe:
            tcpSocket: { port: https }
            timeoutSeconds: 3
          lifecycle:
            # Time for the load balancer to turn away. The image's stop signal then drains Nginx.
            preStop:
              sleep: { seconds: 20 }
          volumeMounts:
            - { name: config, mountPath: /etc/pdf-report, readOnly: true }
            - { name: tls, mountPath: /etc/tls, readOnly: true }
            - { name: tmp, mountPath: /tmp }
          resources:
            requests: { cpu: 100m, memory: 64Mi }
            limits: { memory: 256Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
        - name: exporter
          image: nginx/nginx-prometheus-exporter:1.4.2
          args: [--nginx.scrape-uri=http://127.0.0.1:8081/, --web.listen-address=:9113]
          ports:
            - { name: ops, containerPort: 9113 }
          resources:
            requests: { cpu: 10m, memory: 16Mi }
            limits: { memory: 64Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
      volumes:
        - name: config
          configMap: { name: nginx }
        - name: tls
          secret: { secretName: web-tls }
        - name: tmp
          emptyDir: {}
