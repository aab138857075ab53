package follow

import (
	"errors"
	"os/exec"

	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/watch/internal/source"
)

// ErrModelRemoved is what an open connection says of a model that has been destroyed, and of one that has moved.
var ErrModelRemoved error = Gone("the model no longer exists on this controller: it has been destroyed or migrated")

// Gone is a juju.ErrModelGone in words of its own.
type Gone string

func (e Gone) Error() string { return string(e) }
func (Gone) Unwrap() error   { return juju.ErrModelGone }

// IsGone reports whether an error says that the model is no longer on its controller.
func IsGone(err error) bool {
	return errors.Is(err, juju.ErrModelGone) || errors.Is(err, juju.ErrMigrated)
}

// ErrNotConnected is the error of a call between two connections.
var ErrNotConnected = errors.New("the controller is not connected")

// Classify says what could mend an error.
func Classify(err error) source.Failure {
	permanent := []error{
		juju.ErrModelGone, juju.ErrMigrated, juju.ErrUnknownModel, juju.ErrAmbiguous, kube.ErrBadConfig, exec.ErrNotFound,
	}
	for _, class := range permanent {
		if errors.Is(err, class) {
			return source.Permanent
		}
	}
	if errors.Is(err, juju.ErrRejected) || errors.Is(err, juju.ErrCertificate) {
		return source.Rejected
	}
	return source.Transient
}
