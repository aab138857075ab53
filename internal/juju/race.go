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
		go func() {
			if !clock.Sleep(racing, time.Duration(i)*stagger) {
				finished <- attempt{route: r, err: racing.Err()}
				return
			}
			start := time.Now()
			s, err := r.open(racing, path, nil, http.Header{}, opts)
			outcome := "connected"
			if err != nil {
				outcome = networkCause(err)
			}
			opts.Log.Debug("dial", "route", r.String(), "path", path, "took", time.Since(start), "outcome", outcome)
			finished <- attempt{r, s, err}
		}()
	}
	var winner *socket
	var failed []attempt
	for range routes {
		switch a := <-finished; {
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

// dialFailure explains a lost race. Some endpoints are always unreachable, so an answer
// from any says more than the silence of the rest.
func dialFailure(controller string, failed []attempt, interrupted error) error {
	// One address may have passed to another server, while the controller is only down for a moment.
	otherCause := func(a attempt) bool { return !isCertificateError(a.err) }
	if !slices.ContainsFunc(failed, otherCause) {
		first := failed[0]
		return fail(ErrCertificate,
			fmt.Sprintf("the certificate at %s is not trusted for controller %q: %s",
				first.route, controller, networkCause(first.err)),
			"check this computer's clock and the ca-cert in controllers.yaml, "+
				"or register the controller again if it was rebuilt")
	}
	for _, a := range failed {
		if code, ok := errors.AsType[httpRefusal](a.err); ok {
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
			cause, wrapped = request.Err.Error(), append(wrapped, request.Err)
		}
		causes = append(causes, fmt.Sprintf("%s (%s)", a.route, cause))
	}
	if interrupted != nil {
		wrapped = append(wrapped, interrupted)
	}
	return fail(ErrUnreachable, fmt.Sprintf("cannot reach controller %q at %s", controller, listNames(causes)),
		"check that it is running, and the network, VPN or proxy on the way", wrapped...)
}
