package diagnose

import (
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// maxAnswers bounds the memory of lookups. When it is full it starts again.
const maxAnswers = 1024

type question struct {
	kind                                     model.Kind
	status, message, evidence, app, fallback string
	overdue                                  bool
}

type answer struct {
	match   catalog.Match
	known   bool
	problem problemID
}

// lookUp asks the catalogue, and remembers: the entities of a large model mostly say the same few things.
func (en *Engine) lookUp(s catalog.Subject, app, fallback string) answer {
	q := question{s.Kind, s.Status, s.Message, strings.Join(s.Evidence, "\n"), app, fallback, s.Overdue}
	a, asked := en.answers[q]
	if asked {
		return a
	}
	if a.match, a.known = en.Catalog.Match(s); !a.known && fallback != "" {
		a.match = en.Catalog.Fallback(fallback, s.Message)
	}
	if a.known || fallback != "" {
		a.problem = problemID{a.match.Signature.ID, a.match.GroupKey(app)}
	}
	if len(en.answers) == maxAnswers {
		clear(en.answers)
	}
	en.answers[q] = a
	return a
}
