package juju

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"jtop/internal/clock"
)

const stagger = 50 * time.Millisecond

type attempt struct {
	route  route
	socket *socket
	err    error
}

// race opens path along every route, a little apart, and keeps the first to succeed.
func race(ctx context.Context, t Target, path string, opts *Options) (*socket, error) {
	routes, err := routesTo(t, opts)
	if err != nil {
		return nil, err
	}
	racing, stop := context.WithTimeout(ctx, opts.DialTimeout)
	defer stop()
	finished := make(chan attempt)
	for i, r := range routes {
		go func() { finished <- r.attemptAfter(racing, time.Duration(i)*stagger, path, opts) }()
	}
	var winner *socket
	var failed []attempt
	for range routes {
		a := <-finished
		switch {
		case a.err != nil:
			failed = append(failed, a)
		case winner == nil:
			winner = a.socket
			stop()
		default:
			a.socket.close()
		}
	}
	if winner != nil {
		return winner, nil
	}
	return nil, dialFailure(t.Controller.Name, failed, ctx.Err())
}

func (r route) attemptAfter(ctx context.Context, delay time.Duration, path string, opts *Options) attempt {
	if !clock.Sleep(ctx, delay) {
		return attempt{route: r, err: ctx.Err()}
	}
	start := time.Now()
	s, err := r.open(ctx, path, nil, http.Header{}, opts)
	outcome := "connected"
	if err != nil {
		outcome = networkCause(err)
	}
	opts.Log.Debug("dial", "route", r.String(), "path", path, "took", time.Since(start), "outcome", outcome)
	return attempt{r, s, err}
}

// dialFailure explains why every route failed. Some endpoints are always unreachable, so an HTTP
// status from one is reported ahead of the network errors of the rest.
func dialFailure(controller string, failed []attempt, interrupted error) error {
	// A certificate error is final only if every route has one: an old address may now be another server's.
	otherCause := func(a attempt) bool { return !isCertificateError(a.err) }
	if !slices.ContainsFunc(failed, otherCause) {
		first := failed[0]
		cause := fmt.Sprintf("the certificate at %s is not trusted for controller %q", first.route, controller)
		const next = "check this computer's clock and the ca-cert in controllers.yaml, " +
			"or register the controller again if it was rebuilt"
		return fail(ErrCertificate, cause+": "+networkCause(first.err), next)
	}
	for _, a := range failed {
		if code, ok := errors.AsType[httpStatusError](a.err); ok {
			cause := fmt.Sprintf("controller %q at %s answered %s", controller, a.route, code)
			switch {
			case code.temporary():
				return fail(ErrTemporary, cause, "it may be starting or overloaded: try again shortly")
			case code == http.StatusUnauthorized:
				return fail(ErrRejected, cause, renewLogin(controller))
			}
			return fail(ErrProtocol, cause, "check its api-endpoints in controllers.yaml, or "+tryCLI)
		}
	}
	var causes []string
	var wrapped []error
	for _, a := range failed {
		cause := networkCause(a.err)
		if request, ok := errors.AsType[*url.Error](a.err); ok && a.route.tunnel != nil {
			// The tunnel's own error has its own context, and the caller may look for it.
			cause = request.Err.Error()
			wrapped = append(wrapped, request.Err)
		}
		causes = append(causes, fmt.Sprintf("%s (%s)", a.route, cause))
	}
	if interrupted != nil {
		wrapped = append(wrapped, interrupted)
	}
	return fail(ErrUnreachable, fmt.Sprintf("cannot reach controller %q at %s", controller, listNames(causes)),
		"check that it is running, and the network, VPN or proxy on the way", wrapped...)
}
