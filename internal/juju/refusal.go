package juju

import (
	"errors"
	"regexp"
	"slices"

	"jtop/internal/redact"
)

var quotedText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// withoutQuotes blanks what a refusal quotes, apart from the given names. It may be a value that the controller could
// not convert.
func withoutQuotes(err error, names ...string) error {
	return reworded(err, func(message string) string {
		return quotedText.ReplaceAllStringFunc(message, func(quoted string) string {
			if slices.Contains(names, quoted[1:len(quoted)-1]) {
				return quoted
			}
			return redacted
		})
	})
}

// withoutValues blanks the values that were sent, wherever a refusal repeats one.
func withoutValues(err error, values ...string) error {
	return reworded(err, func(message string) string { return redact.Values(message, values...) })
}

// reworded returns a new refusal, through which the old words cannot be reached. Any other error stays as it is.
func reworded(err error, reword func(string) string) error {
	refusal, refused := errors.AsType[*APIError](err)
	if !refused {
		return err
	}
	return &APIError{Message: reword(refusal.Message), Code: refusal.Code}
}
