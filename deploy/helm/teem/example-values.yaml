# Three worlds in one release: helm install live deploy/helm/teem -f deploy/helm/teem/example-values.yaml
serviceMonitor:
  enabled: true

worlds:
  - name: valley # The bundled world.
    args: [--guests]
    backups: {enabled: false}

  - name: meadow # kubectl create configmap meadow-content --from-file my-world/
    content: {configMap: meadow-content}
    args: [--watch]

  - name: arena
    content: {image: localhost/arena-content:1}
    tlsSecret: arena-tls
    service: {type: LoadBalancer}
    backups: {every: 6h, keep: 28}
    resources:
      requests: {memory: 2Gi}
      limits: {memory: 2Gi}
