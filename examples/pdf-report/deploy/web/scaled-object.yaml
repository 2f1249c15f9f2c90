apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: web
spec:
  scaleTargetRef:
    name: web
  minReplicaCount: 2
  maxReplicaCount: 10
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring.svc:9090
        query: sum(nginx_connections_active{namespace="pdf-report"})
        # Clients a pod. With one upstream connection each, half of what nginx.conf allows.
        threshold: "2000"
        # A missing series is a fault, not an idle site.
        ignoreNullValues: "false"
