{{/* Every world over the defaults, with the name and the labels of its objects. Read it with fromYamlArray. */}}
{{- define "teem.worlds" -}}
{{- $worlds := list }}
{{- $seen := dict }}
{{- range .Values.worlds }}
  {{- $world := mergeOverwrite (deepCopy $.Values.defaults) . }}
  {{- $fullName := printf "%s-%s" $.Release.Name .name }}
  {{- /* An upgrade with --reuse-values keeps the defaults of the older chart, which may lack these keys. */}}
  {{- $isCluster := not (empty (dig "cluster" "databaseSecret" "" $world)) }}
  {{- $replicas := ternary (dig "cluster" "replicas" 3 $world | int) 1 $isCluster }}
  {{- /* A StatefulSet cannot lose its volume, so a world that becomes a cluster gets one of another name. */}}
  {{- $setName := ternary (printf "%s-node" $fullName) $fullName $isCluster }}
  {{- if hasKey $seen .name }}
    {{- fail (printf "two worlds are named %s" .name) }}
  {{- else if has $setName (values $seen) }}
    {{- fail (printf "two worlds would have a StatefulSet named %s" $setName) }}
  {{- else if gt (len $setName) 52 }}
    {{- fail (printf "%s is longer than the 52 characters that a StatefulSet's name may have" $setName) }}
  {{- else if and (not $isCluster) (hasKey (.cluster | default dict) "replicas") }}
    {{- fail (printf "world %s has cluster.replicas, but no cluster.databaseSecret" .name) }}
  {{- else if and $isCluster (hasKey . "storage") }}
    {{- fail (printf "world %s is a cluster, which has no data volume: remove its storage" .name) }}
  {{- else if and $isCluster $world.backups.enabled (not $world.backups.className) }}
    {{- fail (printf "the nodes of world %s share their backups: set backups.className to a class that offers ReadWriteMany, or backups.enabled to false" .name) }}
  {{- else if and $world.content.configMap $world.content.image }}
    {{- fail (printf "world %s takes its content from both a ConfigMap and an image" .name) }}
  {{- end }}
  {{- $_ := set $seen .name $setName }}
  {{- $selector := dict "app.kubernetes.io/name" "teem" "app.kubernetes.io/instance" $.Release.Name "app.kubernetes.io/component" .name }}
  {{- $labels := merge (include "teem.labels" $ | fromYaml) $selector }}
  {{- if not $world.podManagementPolicy }}
    {{- /* The policy of a StatefulSet cannot be changed, so one that exists keeps its own. */}}
    {{- $present := lookup "apps/v1" "StatefulSet" $.Release.Namespace $setName }}
    {{- $_ := set $world "podManagementPolicy" (dig "spec" "podManagementPolicy" "Parallel" $present) }}
  {{- end }}
  {{- $derived := dict "fullName" $fullName "setName" $setName "isCluster" $isCluster "replicas" $replicas }}
  {{- $worlds = append $worlds (merge $world $derived (dict "selector" $selector "labels" $labels)) }}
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

{{/* The spec of a claim, from a size, a className and perhaps an accessMode. */}}
{{- define "teem.claim" -}}
accessModes: [{{ .accessMode | default "ReadWriteOnce" }}]
resources:
  requests: {storage: {{ .size | quote }}}
{{- with .className }}
storageClassName: {{ . | quote }}
{{- end }}
{{- end }}
