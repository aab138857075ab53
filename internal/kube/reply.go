package kube

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// apiStatus is how Kubernetes describes a failure.
type apiStatus struct {
	Kind    string `json:"kind"`
	Code    int    `json:"code"`
	Message string `json:"message"`
	Details struct {
		RetryAfterSeconds int `json:"retryAfterSeconds"`
	} `json:"details"`
}

// readStatus keeps a body only if it is a Kubernetes status: a proxy's error page may echo the request's headers.
func readStatus(resp *http.Response) apiStatus {
	var status apiStatus
	err := json.UnmarshalRead(io.LimitReader(resp.Body, 64<<10), &status, lenient())
	if err != nil || status.Kind != "Status" {
		status = apiStatus{}
	}
	status.Code = resp.StatusCode
	status.Details.RetryAfterSeconds = max(status.Details.RetryAfterSeconds, retryAfterSeconds(resp.Header))
	return status
}

// statusError words a failure, and holds back later requests if it asks for that.
func (c *client) statusError(status apiStatus, action string) error {
	message := cmp.Or(status.Message, http.StatusText(status.Code))
	switch status.Code {
	case http.StatusUnauthorized:
		return ErrRejected.errorf("Kubernetes at %s rejects the credentials: "+
			"renew them, or name others with --kubeconfig", c)
	case http.StatusForbidden:
		return c.refused(action)
	case http.StatusNotFound:
		if status.Kind == "" {
			return errBareNotFound.errorf("cannot %s at %s: %s", action, c, message)
		}
		return ErrNotFound.errorf("cannot %s at %s: %s", action, c, message)
	case http.StatusGone:
		return errExpired.errorf("cannot %s at %s: %s", action, c, message)
	case http.StatusNoContent:
		return errNoContent.errorf("cannot %s at %s: the reply is empty", action, c)
	case http.StatusBadRequest:
		return errBadRequest.errorf("%s", message)
	case http.StatusTooManyRequests:
		c.throttle.hold(max(status.Details.RetryAfterSeconds, 1))
		return c.throttled()
	}
	c.throttle.hold(status.Details.RetryAfterSeconds)
	return ErrUnreachable.errorf("Kubernetes at %s failed to %s: %s", c, action, message)
}

func (c *client) refused(action string) error {
	return ErrRefused.errorf("Kubernetes at %s refuses to let jtop %s: "+
		"grant that, or name other credentials with --kubeconfig", c, action)
}

func (c *client) throttled() error {
	wait := max(time.Until(c.throttle.until()).Round(time.Second), time.Second)
	return errThrottled.errorf("Kubernetes at %s asks jtop to wait %s before its next request", c, wait)
}

// unreachable words an error of the transport or of decoding.
func (c *client) unreachable(err error) error {
	if own, ok := errors.AsType[*failure](err); ok {
		return own
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return ErrUnreachable.errorf("cannot trust Kubernetes at %s: %v; "+
			"if the cluster was rebuilt, fetch its credentials again", c, innermost(err))
	}
	cause, reason := ErrUnreachable, innermost(err).Error()
	switch {
	case isTimeout(err):
		cause, reason = errNoAnswer, "no answer"
	case isClosed(err):
		reason = "the connection was closed"
	case isBadJSON(err):
		reason = "the reply is not from a Kubernetes API"
	}
	return cause.errorf("cannot reach Kubernetes at %s: %s; check that the cluster is up and the address right",
		c, reason)
}

func isTimeout(err error) bool {
	if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() {
		return true
	}
	return errors.Is(err, context.DeadlineExceeded)
}

func isClosed(err error) bool {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return true
	}
	return strings.Contains(innermost(err).Error(), "GOAWAY") // net/http does not export its type
}

func isBadJSON(err error) bool {
	_, wrongShape := errors.AsType[*json.SemanticError](err)
	_, wrongSyntax := errors.AsType[*jsontext.SyntacticError](err)
	return wrongShape || wrongSyntax
}

func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
