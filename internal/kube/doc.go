// Package kube is a read-only Kubernetes client for a model's namespace, its pods' logs and a controller's tunnel.
//
// It never asks for Secrets or ConfigMaps and, port-forward aside, sends only GET requests.
// client-go supplies kubeconfig, credentials and port-forward streams. Objects are decoded into the few fields that
// are used, so none of its typed API groups is linked.
package kube

import (
	"log/slog"

	"k8s.io/klog/v2"
)

// client-go's logging and its handlers of last resort all write through klog, which would draw over the screen.
// klog may only be set up before any goroutine uses it.
func init() { klog.SetSlogLogger(slog.New(slog.DiscardHandler)) }
