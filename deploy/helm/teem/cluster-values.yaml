# One world on three nodes: helm install live deploy/helm/teem -f deploy/helm/teem/cluster-values.yaml
worlds:
  - name: valley
    cluster:
      databaseSecret: valley-database
      replicas: 3
    service: {type: LoadBalancer}
    backups: {className: shared} # A storage class of yours that offers ReadWriteMany.
