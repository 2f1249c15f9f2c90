# A pod that a policy selects takes only the traffic that some policy allows.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: ops
spec:
  podSelector: {}
  ingress:
    - ports:
        - port: ops
      from:
        - namespaceSelector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values: [keda, monitoring]
    - ports:
        - port: grpc
      from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: keda
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: web
  ingress:
    - ports:
        - port: https
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: api
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: api
  ingress:
    - ports:
        - port: http
      from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: web
