package kube_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
)

func tunnelTo(t *testing.T, ns *controlplane.Namespace) *kube.Tunnel {
	t.Helper()
	tunnel, err := kube.NewTunnel(kube.Proxy(ns.ProxyConfig()))
	if err != nil {
		t.Fatal(err)
	}
	return tunnel
}

func dial(t *testing.T, tunnel *kube.Tunnel) net.Conn {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), controlplane.Patience)
	defer cancel() // the connection must outlive it
	conn, err := tunnel.DialContext(ctx, "tcp", "ignored:17070")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

func wantEcho(t *testing.T, conn net.Conn) {
	t.Helper()
	sent := bytes.Repeat([]byte("0123456789abcdef"), 1<<15)
	go func() { _, _ = conn.Write(sent) }() // a failure shows in what comes back
	got := make([]byte, len(sent))
	if _, err := io.ReadFull(conn, got); err != nil || !bytes.Equal(got, sent) {
		t.Fatalf("no echo: %v", err)
	}
}

func wantPodError(t *testing.T, tunnel *kube.Tunnel, value string) {
	t.Helper()
	controlplane.Await(t, "a dial to blame a pod that is "+value, func() bool {
		_, err := tunnel.DialContext(t.Context(), "tcp", "")
		trouble, ok := errors.AsType[*kube.PodError](err)
		if !ok {
			t.Fatalf("got %v", err)
		}
		return trouble.Pod.ID == "pod/controller-0" && trouble.Pod.Workload.Value == value
	})
}

// firstError is that of the dial or of the first read, whichever the kubelet's answer reaches.
func firstError(t *testing.T, tunnel *kube.Tunnel) error {
	conn, err := tunnel.DialContext(t.Context(), "tcp", "")
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = conn.Read(make([]byte, 1))
	return err
}

func TestTunnel(t *testing.T) {
	t.Parallel()
	ns := controlplane.Start(t).ControllerNamespace(t, "tunnel", otherUUID)
	tunnel := tunnelTo(t, ns)
	_, err := tunnel.DialContext(t.Context(), "tcp", "")
	wantError(t, err, kube.ErrNotFound, "controller-service")
	ns.ControllerService("ClusterIP")
	wantPodError(t, tunnel, "missing")
	ns.Deploy(controlplane.App{Name: "controller", Memory: "1Ti"})
	wantPodError(t, tunnel, "unschedulable")
	node := deployOnOwnNode(t, ns, controlplane.App{Name: "controller"})
	ns.AwaitObserved("StatefulSet", "controller") // or the next pod could come from the old template
	ns.Delete("Pod", "controller-0")
	wantPodError(t, tunnel, "starting")
	ns.SetWaiting("controller-0", "CrashLoopBackOff", "back-off 10s")
	wantPodError(t, tunnel, "error")

	ns.SetReady("controller-0")
	wantError(t, firstError(t, tunnel), kube.ErrUnreachable, "connection refused")

	node.ForwardTo(serve(t, func(conn net.Conn) { _, _ = io.Copy(conn, conn) }))
	api, unread := dial(t, tunnel), dial(t, tunnel)
	go func() { _, _ = unread.Write(make([]byte, 8<<20)) }() // backs up, and must not hold up the other
	wantEcho(t, api)

	if err := api.SetReadDeadline(time.Now()); err != nil {
		t.Fatal(err)
	}
	if _, err := api.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) ||
		api.SetReadDeadline(time.Time{}) != nil {
		t.Fatalf("a read past its deadline gave %v", err)
	}
	wantEcho(t, api)

	node.Drop()
	if _, err := api.Read(make([]byte, 1)); err == nil {
		t.Fatal("a broken tunnel can still be read")
	}
	wantEcho(t, dial(t, tunnel))
}

func TestTunnelIsRebuiltAfterTheAPIServerRestarts(t *testing.T) {
	plane := controlplane.Start(t)
	ns := plane.ControllerNamespace(t, "rebuilt", otherUUID)
	ns.ControllerService("ClusterIP")
	echo := serve(t, func(conn net.Conn) { _, _ = io.Copy(conn, conn) })
	deployOnOwnNode(t, ns, controlplane.App{Name: "controller"}).ForwardTo(echo)
	ns.SetReady("controller-0")
	tunnel := tunnelTo(t, ns)
	conn := dial(t, tunnel)
	wantEcho(t, conn)

	plane.StopAPI(t)
	if _, err := conn.Read(make([]byte, 1)); err == nil {
		t.Fatal("a broken tunnel can still be read")
	}
	plane.StartAPI(t)
	wantEcho(t, dial(t, tunnel))
}

func TestTunnelObeysItsContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	silent := serve(t, func(conn net.Conn) {
		cancel()
		_, _ = io.Copy(io.Discard, conn)
	})
	tunnel, err := kube.NewTunnel(kube.Proxy{APIHost: silent, Namespace: "n", Service: "s", RemotePort: "17070"})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := tunnel.DialContext(ctx, "tcp", ""); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestBadProxyConfig(t *testing.T) {
	for part, proxy := range map[string]kube.Proxy{
		"remote-port":    {APIHost: "https://127.0.0.1:1", Namespace: "n", Service: "s", RemotePort: "api"},
		"server address": {Namespace: "n", Service: "s", RemotePort: "17070"},
		"certificate": {
			APIHost: "https://127.0.0.1:1", CACert: "not PEM", Namespace: "n", Service: "s", RemotePort: "17070",
		},
	} {
		_, err := kube.NewTunnel(proxy)
		wantError(t, err, kube.ErrBadConfig, part)
	}
}
