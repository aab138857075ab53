package main

import (
	"errors"

	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/ui"
)

// The exit codes. Scripts depend on them.
const (
	exitOK          = 0
	exitFailed      = 1
	exitUsage       = 2
	exitUnreachable = 3
	exitTimeout     = 4
	exitInterrupted = 130
	exitTerminated  = 143
)

// exitError gives an error its exit code. Any other error is bad usage or unreadable input.
type exitError struct {
	code int
	error
}

func (e exitError) Unwrap() error { return e.error }

func exitCode(err error) int {
	switch exit, coded := errors.AsType[exitError](err); {
	case err == nil:
		return exitOK
	case errors.Is(err, ui.ErrInterrupted):
		return exitInterrupted
	case coded:
		return exit.code
	}
	return exitUsage
}

// connectError gives the failure of a session its exit code: a name that does not exist is the user's mistake,
// even if it took the network to find that out.
func connectError(err error) error {
	for _, mistake := range []error{
		juju.ErrUnknownModel, juju.ErrAmbiguous,
		kube.ErrNoKubeconfig, kube.ErrBadConfig, kube.ErrUnknownContext, kube.ErrNoNamespace,
	} {
		if errors.Is(err, mistake) {
			return err
		}
	}
	if _, coded := errors.AsType[exitError](err); coded || err == nil {
		return err
	}
	return exitError{exitUnreachable, err}
}
