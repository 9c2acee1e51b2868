{{- range include "teem.worlds" . | fromYamlArray }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .fullName }}
  labels: {{- toYaml .labels | nindent 4 }}
  annotations: {{- toYaml .service.annotations | nindent 4 }}
spec:
  type: {{ .service.type }}
  selector: {{- toYaml .selector | nindent 4 }}
  ports:
    - {name: game, port: {{ .service.port }}, targetPort: game}
    - {name: websocket, port: {{ .service.webSocketPort }}, targetPort: websocket}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .fullName }}-admin
  labels:
    {{- toYaml .labels | nindent 4 }}
    teem.dev/admin: {{ .fullName }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true # The metrics and the console matter most when the world is not ready.
  selector: {{- toYaml .selector | nindent 4 }}
  ports:
    - {name: admin, port: 7779, targetPort: admin}
{{- end }}
