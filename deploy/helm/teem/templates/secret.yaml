{{- if not .Values.auth.existingSecret }}
{{- $name := include "teem.authSecret" . }}
{{- $present := lookup "v1" "Secret" .Release.Namespace $name }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "teem.labels" . | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
data:
  secret: {{ dig "data" "secret" (randAlphaNum 48 | b64enc) $present | quote }}
{{- end }}
