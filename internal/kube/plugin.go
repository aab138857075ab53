package kube

import (
	"context"
	"crypto/tls"
	"errors"
	"sync"
	"time"
)

const (
	// pluginTimeout allows for a login in a browser.
	pluginTimeout = 2 * time.Minute
	// A plugin that has failed rests before its next run, for a time that doubles from the first to the last.
	firstPluginRest = 5 * time.Second
	lastPluginRest  = 5 * time.Minute
)

// plugin keeps the credential of a kubeconfig's exec plugin, and runs that only when a new one is needed.
type plugin struct {
	*execCommand

	mu      sync.Mutex
	current *execCredential
	// running is closed when the run under way ends. It is nil if there is none.
	running chan struct{}
	// failures counts the failed runs and rejected credentials since one was accepted.
	failures int
	// lastErr is the answer to every request until restUntil.
	lastErr   error
	restUntil time.Time
}

// taskGroup owns goroutines that may outlast the request that started them.
type taskGroup struct {
	ctx    context.Context
	cancel context.CancelFunc
	tasks  sync.WaitGroup
}

func newTaskGroup(ctx context.Context) *taskGroup {
	ctx, cancel := context.WithCancel(ctx)
	return &taskGroup{ctx: ctx, cancel: cancel}
}

func (g *taskGroup) stop() {
	g.cancel()
	g.tasks.Wait()
}

// credential waits for a valid credential. A run that it starts belongs to runs, and goes on if ctx ends.
func (p *plugin) credential(ctx context.Context, runs *taskGroup) (*execCredential, error) {
	for ctx.Err() == nil {
		credential, running, err := p.credentialOrRun(runs)
		if running == nil {
			return credential, err
		}
		select {
		case <-running:
		case <-ctx.Done():
		}
	}
	return nil, p.tooSlow()
}

// credentialOrRun returns one of three: a valid credential, the end of a run to wait for, or the last error.
func (p *plugin) credentialOrRun(runs *taskGroup) (*execCredential, <-chan struct{}, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.current != nil && !p.current.expired():
		return p.current, nil, nil
	case time.Now().Before(p.restUntil):
		return nil, nil, p.lastErr
	case p.running == nil:
		p.running = make(chan struct{})
		runs.tasks.Go(func() { p.refresh(runs.ctx) })
	}
	return nil, p.running, nil
}

func (p *plugin) refresh(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, pluginTimeout)
	defer cancel()
	credential, err := p.run(ctx)
	if err == nil && credential.expired() {
		// One of the clocks is wrong. Use it until it is rejected, or else every request would run the plugin.
		credential.Expires = time.Time{}
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	p.current = credential
	interrupted := errors.Is(context.Cause(ctx), context.Canceled)
	if err != nil && !interrupted {
		p.rest(err)
	}
	close(p.running)
	p.running = nil
}

func (p *plugin) rest(err error) {
	p.lastErr = err
	p.restUntil = time.Now().Add(min(firstPluginRest<<min(p.failures, 8), lastPluginRest))
	p.failures++
}

func (p *plugin) accepted() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.failures = 0
}

// rejected drops a credential. One rejection is taken for an expiry; a second in a row makes the plugin rest.
func (p *plugin) rejected(credential *execCredential, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != credential {
		return // another request has already met this rejection
	}
	p.current = nil
	if p.failures == 0 {
		p.failures++
		return
	}
	p.rest(err)
}

// certificate answers the TLS handshake of a request that has just been given its credential.
func (p *plugin) certificate(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current == nil {
		return &tls.Certificate{}, nil
	}
	return &p.current.keyPair, nil
}
