package hookrun

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/traceback"
	"jtop/model"
)

// Reason is what a charm wrote of why it failed. Cleaning that is slow, so it waits until the reason is shown.
type Reason struct {
	// Traceback may be nil.
	Traceback *traceback.Traceback
	// Hook is the one on whose stderr it stands, or "".
	Hook string
	// errors are the last error lines. Beside a traceback, they are those of the command that it says has failed.
	errors []logline.Quote
}

// FromErrors is the reason that some error lines give, or nil if there are none.
func FromErrors(lines []logline.Quote) *Reason {
	if len(lines) == 0 {
		return nil
	}
	return &Reason{errors: lines}
}

// Headline is the exception's line, or the last error. It has not been cleaned.
func (r *Reason) Headline() logline.Quote {
	if t := r.Traceback; t != nil {
		return logline.Quote{Line: cmp.Or(t.RaisedAt, t.Start), Text: logline.Clip(t.Headline())}
	}
	return r.errors[len(r.errors)-1]
}

// Start is the number of its first line.
func (r *Reason) Start() int {
	if r.Traceback != nil {
		return r.Traceback.Start
	}
	return r.errors[0].Line
}

// CommandErrors are the last lines of the command that the traceback says has failed.
func (r *Reason) CommandErrors() []logline.Quote {
	if r.Traceback == nil {
		return nil
	}
	return r.errors
}

// Key is equal for reasons that differ only in numbers, and "" for nil.
func (r *Reason) Key() string {
	if r == nil {
		return ""
	}
	return model.Mask(r.Headline().Text)
}

// calledAddress is how Python's clients, Go's and curl name what they could not reach.
var calledAddress = regexp.MustCompile(`(?:host='|dial tcp |connect to )([\w.-]+)(?:', port=| port |:)(\d+)`)

// Address is the host and port that the charm failed to call, or "". It is "" for nil.
func (r *Reason) Address() string {
	if r == nil {
		return ""
	}
	text := r.Headline().Text
	if !logline.ContainsAny(text, "host='", "dial tcp ", "connect to ") { // spares most the pattern
		return ""
	}
	if found := calledAddress.FindStringSubmatch(text); found != nil {
		return found[1] + ":" + found[2]
	}
	return ""
}

// IsTyped reports whether there is a Python exception. It is false of nil.
func (r *Reason) IsTyped() bool { return r != nil && r.Traceback != nil && r.Traceback.HasException() }

// Exception is the reason as it is shown, and nil for nil.
func (r *Reason) Exception(hook string) *model.Exception {
	if r == nil {
		return nil
	}
	var lines []string
	for _, l := range r.errors {
		lines = append(lines, logline.Excerpt(l.Text, logline.MaxQuoteBytes))
	}
	if r.Traceback == nil {
		return &model.Exception{Hook: hook, Message: strings.TrimSpace(lines[len(lines)-1]), Lines: lines}
	}
	x := r.Traceback.Exception()
	x.Hook, x.Causes = hook, slices.Concat(lines, x.Causes)
	return x
}
