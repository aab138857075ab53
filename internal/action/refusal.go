package action

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Refusal says why an action is not sent. It is an error.
type Refusal struct {
	// Subject is the entity that the verb cannot work on. It is zero if the reason is not one entity's.
	Subject model.Key
	// Reason is a clause in lower case, with no full stop.
	Reason string
	// Command, if set, is the juju command that Reason suggests instead.
	Command string
	// Link is the state of the link, if all that is wrong is that it is not live.
	Link model.LinkState
	// HeldUpBy is the entity whose trouble the subject merely follows, if any. Only Propose sets it.
	HeldUpBy model.Key
}

func refuse(format string, args ...any) *Refusal {
	return &Refusal{Reason: fmt.Sprintf(format, args...)}
}

func (r *Refusal) suggest(command string) *Refusal {
	r.Command = command
	return r
}

func (r *Refusal) Error() string {
	if r.Command == "" {
		return r.Reason
	}
	return r.Reason + ": " + r.Command
}

// Sentence words the refusal for the screen. It keeps the word "live" off a screen that is not.
func (r *Refusal) Sentence() string {
	if r.Link != "" {
		return "Actions are off: the link is " + string(r.Link) + "."
	}
	text := r.Error()
	if !strings.HasPrefix(text, r.Subject.ID+" ") { // an id keeps its case
		text = capitalise(text)
	}
	if r.Command == "" { // a full stop would be copied with the command
		text = strings.TrimSuffix(text, ".") + "."
	}
	if !r.HeldUpBy.IsZero() {
		text += " It is held up by " + diagnose.Name(r.HeldUpBy) + "."
	}
	return text
}

func capitalise(text string) string {
	letter, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(letter)) + text[size:]
}
