apiVersion: 1
providers:
  - name: Teem
    type: file
    options:
      path: /etc/grafana/dashboards
