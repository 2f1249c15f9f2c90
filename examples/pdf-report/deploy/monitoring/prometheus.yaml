# Merge into the configuration of a Prometheus in the `monitoring` namespace.
rule_files:
  - alerts.yaml

scrape_configs:
  - job_name: pdf-report
    scrape_interval: 15s
    authorization:
      # Mount a Secret with METRICS_TOKEN here. It reads only metrics and the backlog.
      credentials_file: /etc/prometheus/secrets/pdf-report/METRICS_TOKEN
    kubernetes_sd_configs:
      - role: pod
        namespaces:
          names: [pdf-report]
    relabel_configs:
      - source_labels: [__meta_kubernetes_pod_container_port_name]
        regex: ops
        action: keep
      - source_labels: [__meta_kubernetes_namespace]
        target_label: namespace
      - source_labels: [__meta_kubernetes_pod_name]
        target_label: pod
