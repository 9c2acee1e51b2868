image:
  repository: teem # Build the top-level Dockerfile, push it to your registry, and name it here.
  tag: "" # The chart's appVersion if empty.
  pullPolicy: IfNotPresent
  pullSecrets: [] # Names of Secrets.

auth:
  # A Secret with the key `secret`, of 32 bytes or more, and during a rotation `previous`. If empty, the chart makes a
  # random one and keeps it. That needs a connection to the cluster, so name your own with `helm template` or Argo CD.
  existingSecret: ""

serviceMonitor: # For the Prometheus Operator.
  enabled: false
  interval: 10s
  labels: {}

# Each world is one pod with a volume of its own, or a cluster. Beside its name it may set any key of `defaults`.
worlds:
  - name: valley

defaults:
  content: # With neither a ConfigMap nor an image, the bundled world.
    configMap: ""
    image: "" # Its files are copied before the start, so it must have `cp`.
    path: /content # Where they are in that image.
  args: [] # More options of `teem serve`, such as --guests.
  env: {} # More variables, such as TEEM_JAVA_OPTS.
  tlsSecret: "" # A Secret of type kubernetes.io/tls, for all three ports.
  cluster: # Several pods that serve one world from PostgreSQL. See docs/cluster-deploy.md.
    databaseSecret: "" # Turns this on. A Secret with the key `url`, and `password` unless the URL has it.
    replicas: 3
  storage: # A cluster has no data volume, so a world that is one may not set this.
    size: 5Gi
    className: ""
  backups: # On a second volume, which outlives the release like the first.
    enabled: true
    every: 24h
    keep: 7
    size: 10Gi
    className: "" # A cluster's pods share the volume, so it must name a class that offers ReadWriteMany.
  service: # The game ports. The admin port has a headless service of its own.
    type: ClusterIP
    port: 7777
    webSocketPort: 7778
    annotations: {}
  resources: # No CPU limit: throttling would delay ticks. The heap may take half of the memory limit.
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}
  # Under Parallel a rollback replaces a pod that never got ready; under OrderedReady it does not. If empty, a new
  # StatefulSet is Parallel and an existing one keeps its policy, which `helm template` and Argo CD cannot look up.
  podManagementPolicy: ""
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
