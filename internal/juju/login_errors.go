package juju

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const badLogin = "invalid entity name or password"

func renewLogin(controller string) string {
	return fmt.Sprintf("log in again with `juju login -c %s`, or %s", controller, tryCLI)
}

func modelGone(t Target) *Error {
	next := fmt.Sprintf("`juju models -c %s` lists those that do", t.Controller.Name)
	return fail(ErrModelGone, fmt.Sprintf("model %s no longer exists", t), next)
}

func (t Target) userName() string { return cmp.Or(t.account.User, "this user") }

func accessDenied(t Target) error {
	cause := fmt.Sprintf("%s has no access to %s", t.userName(), t)
	return fail(ErrRejected, cause, "ask an administrator to grant it with `juju grant`")
}

// isUnauthorized reports whether a refusal is about the user, and not about an upgrade or an unknown model.
func isUnauthorized(err error) bool {
	if errors.Is(err, ErrTemporary) || errors.Is(err, ErrModelGone) {
		return false
	}
	return hasCode(err, codeUnauthorized)
}

// explainLogin gives a failed login its class and next step.
func explainLogin(ctx context.Context, t Target, opts *Options, err error) error {
	refusal, ok := errors.AsType[*APIError](err)
	if !ok || !isUnauthorized(err) {
		return explainFailure(t, "log in to", err)
	}
	cause := fmt.Sprintf("controller %q rejected the credentials of %s", t.Controller.Name, t.userName())
	rejected := fail(ErrRejected, cause+": "+refusal.Message, renewLogin(t.Controller.Name))
	if !t.account.Password.IsZero() {
		rejected.Next = "check the password in accounts.yaml, or " + rejected.Next
	}
	if strings.Contains(refusal.Message, "permission denied") {
		return accessDenied(t)
	}
	if t.Model.UUID == "" || refusal.Message != badLogin {
		return rejected
	}
	return rejectedOrGone(ctx, t, opts, rejected)
}

// rejectedOrGone logs in once to the controller itself, because Juju answers a wrong password
// and a removed model alike.
func rejectedOrGone(ctx context.Context, t Target, opts *Options, rejected *Error) error {
	controller := t
	controller.Model = Model{}
	unattended := *opts
	unattended.Password = nil
	unattended.Visit = nil
	conn, err := connect(ctx, controller, &unattended)
	if err != nil {
		if !hasCode(err, codeUnauthorized) && !errors.Is(err, ErrRejected) {
			rejected.Cause += " (a removed model gives the same answer, and jtop could not check for that)"
		}
		return rejected
	}
	defer conn.Close()
	models, err := conn.listModelsInTime(ctx)
	switch {
	case err != nil:
		return explainFailure(controller, "list models on", err)
	case slices.ContainsFunc(models, func(m Model) bool { return m.UUID == t.Model.UUID }):
		return accessDenied(t)
	}
	gone := modelGone(t)
	if !t.account.local() {
		gone.Cause += ", or has been migrated" // external users are not told where to
	}
	if slices.Contains(modelNames(models), t.Model.Name) {
		const format = "a new model has its name: run `juju models -c %s` to refresh the client store"
		gone.Next = fmt.Sprintf(format, t.Controller.Name)
	}
	return gone
}

// explainFailure classifies the failure of a step that Connect took.
func explainFailure(t Target, step string, err error) error {
	refusal, ok := errors.AsType[*APIError](err)
	if !ok {
		wentUnanswered := errors.Is(err, ErrReplyLost) || errors.Is(err, ErrNotSent)
		if wentUnanswered && errors.Is(err, context.DeadlineExceeded) {
			return fail(ErrUnreachable, err.Error(), "it may be overloaded: try again shortly", context.DeadlineExceeded)
		}
		return err
	}
	cause := fmt.Sprintf("cannot %s %s: %s", step, t, refusal.Message)
	switch {
	case errors.Is(err, ErrModelGone), refusal.Code == "not found" && t.Model.UUID != "":
		return modelGone(t)
	case errors.Is(err, ErrTemporary):
		return fail(ErrTemporary, cause, "try again when the controller has finished")
	case errors.Is(err, ErrLoginExpired), errors.Is(err, ErrRejected), refusal.Code == codeUnauthorized:
		return fail(ErrRejected, cause, renewLogin(t.Controller.Name))
	case refusal.Code == "not supported" && !t.Controller.OIDCLogin:
		const next = "if this is JAAS, register it again with a current juju command, or " + tryCLI
		return fail(ErrProtocol, cause, next)
	case refusal.Code == "":
		// Such as a database that is not up yet.
		return fail(ErrTemporary, cause, "try again shortly, or "+tryCLI)
	}
	return fail(ErrProtocol, cause, tryCLI)
}
