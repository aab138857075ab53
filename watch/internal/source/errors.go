package source

import (
	"errors"

	"jtop/internal/juju"
)

// Unsupported is an error that wraps errors.ErrUnsupported, in words of its own.
type Unsupported string

func (e Unsupported) Error() string { return string(e) }
func (Unsupported) Unwrap() error   { return errors.ErrUnsupported }

// ErrNoAPI is the answer of a source that is no Juju model.
const ErrNoAPI = Unsupported("this source has no Juju API to ask")

// Cause is an error's text without its next step.
func Cause(err error) string {
	if detailed, ok := errors.AsType[*juju.Error](err); ok {
		return detailed.Cause
	}
	return err.Error()
}
