{{/* Every world over the defaults, with the name and the labels of its objects. Read it with fromYamlArray. */}}
{{- define "teem.worlds" -}}
{{- $worlds := list }}
{{- $seen := dict }}
{{- range .Values.worlds }}
  {{- $world := mergeOverwrite (deepCopy $.Values.defaults) . }}
  {{- $fullName := printf "%s-%s" $.Release.Name .name }}
  {{- if hasKey $seen .name }}
    {{- fail (printf "two worlds are named %s" .name) }}
  {{- else if gt (len $fullName) 52 }}
    {{- fail (printf "%s is longer than the 52 characters that a StatefulSet's name may have" $fullName) }}
  {{- else if and $world.content.configMap $world.content.image }}
    {{- fail (printf "world %s takes its content from both a ConfigMap and an image" .name) }}
  {{- end }}
  {{- $_ := set $seen .name true }}
  {{- $selector := dict "app.kubernetes.io/name" "teem" "app.kubernetes.io/instance" $.Release.Name "app.kubernetes.io/component" .name }}
  {{- $labels := merge (include "teem.labels" $ | fromYaml) $selector }}
  {{- if not $world.podManagementPolicy }}
    {{- /* The policy of a StatefulSet cannot be changed, so one that exists keeps its own. */}}
    {{- $present := lookup "apps/v1" "StatefulSet" $.Release.Namespace $fullName }}
    {{- $_ := set $world "podManagementPolicy" (dig "spec" "podManagementPolicy" "Parallel" $present) }}
  {{- end }}
  {{- $worlds = append $worlds (merge $world (dict "fullName" $fullName "selector" $selector "labels" $labels)) }}
{{- end }}
{{- toYaml $worlds }}
{{- end }}

{{- define "teem.labels" -}}
app.kubernetes.io/name: teem
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "teem.authSecret" -}}
{{ .Values.auth.existingSecret | default (printf "%s-auth" .Release.Name) }}
{{- end }}

{{- define "teem.containerSecurity" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: {drop: [ALL]}
{{- end }}

{{/* The spec of a claim, from a size and a className. */}}
{{- define "teem.claim" -}}
accessModes: [ReadWriteOnce]
resources:
  requests: {storage: {{ .size | quote }}}
{{- with .className }}
storageClassName: {{ . | quote }}
{{- end }}
{{- end }}
