global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: teem
    static_configs:
      - targets: ["teem:7779"]
