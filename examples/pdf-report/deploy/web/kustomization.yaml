apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - service.yaml
  - scaled-object.yaml
  - disruption-budget.yaml

labels:
  - pairs:
      app.kubernetes.io/component: web
    includeSelectors: true

# The name carries a hash of the files, so a change to them rolls the pods.
configMapGenerator:
  - name: nginx
    files: [nginx.conf, site.conf, listen.conf]
