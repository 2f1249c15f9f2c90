apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - service-account.yaml
  - deployment.yaml
  - scaled-object.yaml

labels:
  - pairs:
      app.kubernetes.io/component: worker
    includeSelectors: true
