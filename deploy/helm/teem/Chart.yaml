apiVersion: v2
name: teem
description: Worlds of Teem, a headless, authoritative world server
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.25.0-0"
