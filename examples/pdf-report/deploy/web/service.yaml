apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: LoadBalancer
  # Keeps the client's address, on which the rate limit depends.
  externalTrafficPolicy: Local
  ports:
    - { name: https, port: 443, targetPort: https }
