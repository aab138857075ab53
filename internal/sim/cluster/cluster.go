// Package cluster simulates enough of the Kubernetes API, read-only and in JSON, to watch a namespace.
package cluster

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"sync"

	"go.yaml.in/yaml/v3"

	"jtop/internal/sim/internal/pki"
)

// Cluster is a running simulated API server. Nothing in it acts by itself. It is safe for concurrent use.
type Cluster struct {
	url, caCert string
	server      *http.Server
	cancel      context.CancelFunc
	serving     sync.WaitGroup

	mu       sync.Mutex
	token    string
	fault    Fault
	cuts     int // calls of CutWatches
	counts   map[Requests]int
	objects  map[key]*stored
	changes  []change // the latest, one for each revision
	revision int
	logs     map[logKey]*containerLog
	changed  chan struct{} // closed and replaced at every change
}

// Start serves an empty cluster on loopback.
func Start() (*Cluster, error) {
	ca, certificate, err := pki.Issue("kubernetes (simulated)", "kubernetes", "127.0.0.1")
	if err != nil {
		return nil, err
	}
	listener, err := tls.Listen("tcp", "127.0.0.1:0", &tls.Config{Certificates: []tls.Certificate{certificate}})
	if err != nil {
		return nil, fmt.Errorf("starting the simulated cluster: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	c := &Cluster{
		url: "https://" + listener.Addr().String(), caCert: ca, token: rand.Text(), cancel: cancel,
		counts:  map[Requests]int{},
		objects: map[key]*stored{}, revision: 1, logs: map[logKey]*containerLog{}, changed: make(chan struct{}),
	}
	c.server = &http.Server{
		Handler:     c.routes(),
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    log.New(io.Discard, "", 0), // The demo owns the terminal.
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				c.serving.Add(1)
			case http.StateClosed:
				c.serving.Done()
			}
		},
	}
	c.serving.Go(func() { _ = c.server.Serve(listener) }) // It ends with Close.
	return c, nil
}

// Close stops the server and waits for its goroutines.
func (c *Cluster) Close() {
	c.server.Close()
	c.cancel()
	c.serving.Wait()
}

// URL returns the API's address.
func (c *Cluster) URL() string { return c.url }

// CACert returns the CA that signed the API's certificate, as PEM.
func (c *Cluster) CACert() string { return c.caCert }

// Token returns the only bearer token that is accepted.
func (c *Cluster) Token() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.token
}

// WriteKubeconfig writes a kubeconfig whose current context, "simulated", is this cluster.
func (c *Cluster) WriteKubeconfig(path string) error {
	const name = "simulated"
	data, err := yaml.Marshal(fields{
		"apiVersion": "v1", "kind": "Config", "current-context": name,
		"clusters": []fields{{"name": name, "cluster": fields{
			"server": c.url, "certificate-authority-data": base64.StdEncoding.EncodeToString([]byte(c.caCert)),
		}}},
		"users":    []fields{{"name": name, "user": fields{"token": c.Token()}}},
		"contexts": []fields{{"name": name, "context": fields{"cluster": name, "user": name}}},
	})
	if err == nil {
		err = os.WriteFile(path, data, 0o600)
	}
	if err != nil {
		return fmt.Errorf("writing the simulated kubeconfig: %w", err)
	}
	return nil
}
