package juju

import (
	"errors"
	"strings"
)

// Why the store gives no target. Test for these, and for those below, with errors.Is.
var (
	ErrNoStore           = errors.New("no Juju client store")
	ErrBrokenStore       = errors.New("unreadable Juju client store")
	ErrNoController      = errors.New("no current controller")
	ErrNoModel           = errors.New("no current model")
	ErrUnknownController = errors.New("unknown controller")
	ErrUnknownModel      = errors.New("unknown model") // from Connect: the store is only a cache
	ErrAmbiguous         = errors.New("ambiguous controller or model")
	ErrBootstrapping     = errors.New("controller has no endpoints yet")
)

// Failures that the same attempt will meet again.
var (
	ErrRejected    = errors.New("credentials rejected") // or missing, or expired beyond renewal
	ErrCertificate = errors.New("certificate not trusted")
	ErrModelGone   = errors.New("model no longer exists")
	ErrMigrated    = errors.New("model migrated") // comes with a *Migration
)

// Failures that a new connection may get past.
var (
	ErrUnreachable  = errors.New("controller unreachable") // also a connection that broke or went silent
	ErrTemporary    = errors.New("controller busy")        // an upgrade or a migration is under way
	ErrLoginExpired = errors.New("login expired")          // from a call: connect again
	ErrProtocol     = errors.New("protocol not understood")
	ErrClosed       = errors.New("connection closed") // by Close
)

// What became of a failed call. It is one of these, or else an *APIError: the controller refused.
var (
	ErrNotSent   = errors.New("request not sent")
	ErrReplyLost = errors.New("request sent, outcome unknown")
)

const (
	tryCLI       = "try --via-cli, which goes through the juju command"
	checkNetwork = "check that it is running, and the network on the way"
)

// Error is a failure with its next step, which a narrow display can leave out.
type Error struct {
	Cause string
	Next  string // may be empty

	wrapped []error
}

func fail(class error, cause, next string, more ...error) *Error {
	return &Error{Cause: cause, Next: next, wrapped: append([]error{class}, more...)}
}

func (e *Error) Error() string {
	if e.Next == "" {
		return e.Cause
	}
	return e.Cause + "; " + e.Next
}

func (e *Error) Unwrap() []error { return e.wrapped }

// withClass returns err, with its text unchanged, as a member of one more class.
func withClass(class, err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return fail(class, known.Cause, known.Next, err)
	}
	return fail(class, err.Error(), "", err)
}

// adviseCommand replaces the advice to try --via-cli with a juju command, for calls that --via-cli cannot make.
func adviseCommand(err error, command string) error {
	known, ok := errors.AsType[*Error](err)
	if !ok || !strings.Contains(known.Next, tryCLI) {
		return err
	}
	return fail(err, known.Cause, strings.Replace(known.Next, tryCLI, "run `"+command+"`", 1))
}

func notUnderstood(what string) *Error {
	return fail(ErrProtocol, "jtop does not understand the controller: "+what, tryCLI)
}

// Migration says where a model has gone. Find it with errors.As.
type Migration struct {
	Controller string // its name in the store; "" if it is not there
	Endpoints  []string
}

func (m *Migration) Error() string { return ErrMigrated.Error() }

const (
	codeUnauthorized = "unauthorized access"
	codeIncompatible = "incompatible client"
	codeRedirect     = "redirection required"
	codeDischarge    = "macaroon discharge required"
	codeFatalLogin   = "fatal login error"
	codeTryAgain     = "try again"
)

// InMaintenance reports whether the controller refused a call because an upgrade or a migration is under way.
func InMaintenance(err error) bool {
	refusal, refused := errors.AsType[*APIError](err)
	return refused && refusal.Is(ErrTemporary) && refusal.Code != codeTryAgain
}

// Is sorts the controller's error codes into this package's classes.
func (e *APIError) Is(class error) bool {
	switch e.Code {
	case "upgrade in progress", "model migration in progress", codeTryAgain:
		return class == ErrTemporary
	case "no credentials provided", "login expired", "session token invalid", codeDischarge:
		return class == ErrLoginExpired
	case codeFatalLogin:
		return class == ErrRejected
	case "model not found":
		return class == ErrModelGone
	case "not implemented", codeIncompatible:
		return class == ErrProtocol
	}
	// These two also come without a code of their own.
	switch {
	case strings.Contains(e.Message, "maintenance in progress"):
		return class == ErrTemporary
	case strings.HasPrefix(e.Message, "unknown model"):
		return class == ErrModelGone
	}
	return false
}

func hasCode(err error, code string) bool {
	refusal, ok := errors.AsType[*APIError](err)
	return ok && refusal.Code == code
}
