package kube

import (
	"errors"
	"fmt"

	"jtop/model"
)

// Cause tells apart the ways in which Kubernetes can be out of reach. Test for one with errors.Is.
type Cause string

// The causes.
const (
	ErrNoKubeconfig   Cause = "no kubeconfig"
	ErrBadConfig      Cause = "unusable kubeconfig or credentials"
	ErrUnknownContext Cause = "unknown context"
	// ErrNoNamespace also means "not there yet" during a bootstrap.
	ErrNoNamespace Cause = "unknown namespace"
	// ErrWrongCluster is a namespace of the right name that belongs to another model or controller.
	ErrWrongCluster Cause = "wrong cluster"
	// ErrRejected is a login that the cluster does not accept, and ErrRefused a request that the login may not make.
	ErrRejected Cause = "credentials rejected"
	ErrRefused  Cause = "request refused"
	// ErrNotFound is any other object that does not exist.
	ErrNotFound Cause = "not found"
	// ErrUnreachable is a cluster that is dead, silent or failing. It is worth another attempt.
	ErrUnreachable Cause = "cluster unreachable"

	// These two are kinds of ErrUnreachable.
	errThrottled Cause = "asked to slow down"
	errNoAnswer  Cause = "no answer"

	// errBareNotFound is a kind of ErrNotFound: a 404 with no Kubernetes status, which may be a proxy's.
	errBareNotFound Cause = "404 page"

	errExpired    Cause = "watch expired"
	errBadRequest Cause = "bad request"
	errNoContent  Cause = "no content"
)

func (c Cause) Error() string { return string(c) }

// Is makes the kinds of a cause match it.
func (c Cause) Is(target error) bool { return target == error(c.general()) }

func (c Cause) general() Cause {
	switch c {
	case errThrottled, errNoAnswer:
		return ErrUnreachable
	case errBareNotFound:
		return ErrNotFound
	}
	return c
}

// errorf gives a cause its full wording: what failed, and what to do. No secret may go into it.
func (c Cause) errorf(format string, args ...any) error {
	return &failure{c, model.Clean(fmt.Sprintf(format, args...))}
}

type failure struct {
	cause Cause
	text  string
}

func (f *failure) Error() string { return f.text }
func (f *failure) Unwrap() error { return f.cause }

func causeOf(err error) Cause {
	cause, _ := errors.AsType[Cause](err)
	return cause
}
