package main

import (
	"errors"
	"fmt"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/report"
)

// deliver writes a status report, and returns what --fail-on makes of it. Failing that, it returns failure, which is
// the error that came with the report.
func (a *app) deliver(document report.Document, failure error) error {
	if err := a.write(document); err != nil {
		return err
	}
	if a.failOn == "" {
		return failure
	}
	least := diagnose.Error
	if a.failOn == diagnose.Warning.String() {
		least = diagnose.Warning
	}
	if n := document.CountProblems(least); n > 0 {
		return exitError{exitFailed, fmt.Errorf("--fail-on %s: found %s that bad", a.failOn, diagnose.Count(n, "problem"))}
	}
	if failure == nil && len(document.Unread()) > 0 {
		return unreadError("not everything could be read", &document)
	}
	return failure
}

func unreadError(summary string, document *report.Document) error {
	return exitError{exitUnreachable, errors.New(summary + ": " + strings.Join(document.Unread(), "; "))}
}
