# One world, backed up every day and watched by Prometheus and Grafana:
#
#   GRAFANA_PASSWORD=... docker compose -f deploy/compose.yaml up --detach
#   docker compose -p teem exec teem teem token alice
#   docker compose -p teem logs teem
#   docker compose -p teem down
#
# Only the first start needs the password. Variables can also be kept in deploy/.env.
# Only the game ports are open beyond loopback.
name: teem

x-restricted: &restricted
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: [no-new-privileges]
  logging:
    driver: json-file
    options: {max-size: 20m}

services:
  teem:
    <<: *restricted
    build: ..
    read_only: true
    tmpfs: [/tmp]
    mem_limit: ${TEEM_MEMORY:-1g}
    environment:
      TEEM_AUTH_SECRET:
      TEEM_AUTH_SECRET_PREVIOUS:
      TEEM_JAVA_OPTS:
      TEEM_BACKUP_DIR: /backups
      TEEM_TOKEN_HINT: docker compose -p ${COMPOSE_PROJECT_NAME} exec teem teem token NAME
      # TEEM_CONTENT: /content
    volumes:
      - data:/data
      - backups:/backups
      # - ./my-world:/content:ro
    ports:
      - 7777:7777
      - 7778:7778
      - 127.0.0.1:7779:7779

  prometheus:
    <<: *restricted
    image: docker.io/prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=15d
      - --storage.tsdb.retention.size=2GB
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    ports:
      - 127.0.0.1:9090:9090

  grafana:
    <<: *restricted
    image: docker.io/grafana/grafana:12.1.0
    # Grafana reads the password only when it creates its database, and would take "admin" for an empty one. The check
    # is made here because Compose demands a required variable for every command, even for `logs` and `down`.
    entrypoint:
      - sh
      - -c
      - |
        if [ -z "$$GF_SECURITY_ADMIN_PASSWORD" ] && [ ! -f /var/lib/grafana/grafana.db ]; then
          echo "Set GRAFANA_PASSWORD to a password for the Grafana user admin, and run 'up' again." >&2
          exit 1
        fi
        exec /run.sh
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:-}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/teem.json
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports:
      - 127.0.0.1:3000:3000

volumes:
  data:
  backups:
  prometheus:
  grafana:
