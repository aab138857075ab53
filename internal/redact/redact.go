// Package redact hides the passwords, tokens and keys in a line of text, and leaves the rest readable.
// It goes by patterns, so it can miss one: docs/secrets.md lists the forms.
package redact

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/coregx/ahocorasick"
)

// Marker stands where a secret was.
const Marker = "[redacted]"

// shortest is the length of the shortest text that can hold a secret.
const shortest = len("pwd=x")

// Text returns a line with Marker in place of each secret. Text(Text(line)) is Text(line).
func Text(line string) string {
	// Hiding one secret can change where another is seen to end. Each round only adds to what is hidden.
	for {
		hidden := hide(line, secretsIn(line))
		if hidden == line {
			return line
		}
		line = hidden
	}
}

// Attr is a ReplaceAttr for slog's handlers, which redacts strings and errors.
func Attr(_ []string, attr slog.Attr) slog.Attr {
	switch value := attr.Value.Any().(type) {
	case string, error:
		attr.Value = slog.StringValue(Text(fmt.Sprint(value)))
	}
	return attr
}

// span is the part line[start:end]. An empty one is no secret.
type span struct{ start, end int }

func (s span) empty() bool { return s.end <= s.start }

// A rule finds one form of secret. It runs only where a line holds one of its triggers, which few lines do.
type rule struct {
	// triggers are in lower case, and are found in any case.
	triggers []string
	find     finder
}

// A finder returns the secret that goes with a trigger, if there is one.
type finder func(line string, trigger span) span

// triggerSearch finds the triggers of all rules in one pass.
type triggerSearch struct {
	automaton *ahocorasick.Automaton
	finders   [][]finder // by the automaton's pattern id
}

var search = sync.OnceValue(func() *triggerSearch {
	s := &triggerSearch{}
	var triggers []string
	for _, r := range slices.Concat(namedRules(), addressRules(), commandRules(), shapeRules()) {
		for _, trigger := range r.triggers {
			id := slices.Index(triggers, trigger)
			if id < 0 {
				id = len(triggers)
				triggers = append(triggers, trigger)
				s.finders = append(s.finders, nil)
			}
			s.finders[id] = append(s.finders[id], r.find)
		}
	}
	var err error
	s.automaton, err = ahocorasick.NewBuilder().SetPrefilter(false).AddStrings(triggers).Build()
	if err != nil {
		panic(err) // the triggers are constants
	}
	return s
})

func secretsIn(line string) []span {
	if len(line) < shortest {
		return nil
	}
	if key := keyLine(line); !key.empty() {
		return []span{key}
	}
	lower := append(make([]byte, 0, 128), line...)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] = c - 'A' + 'a'
		}
	}
	s := search()
	var secrets []span
	var last span
	for _, match := range s.automaton.FindAllOverlapping(lower) {
		if last.start < match.Start && match.End < last.end {
			continue // it is part of a secret
		}
		for _, find := range s.finders[match.PatternID] {
			if secret := find(line, span{match.Start, match.End}); !secret.empty() {
				secrets = append(secrets, secret)
				last = secret
			}
		}
	}
	return secrets
}

// hide puts one Marker in place of each run of secrets that touch.
func hide(line string, secrets []span) string {
	if len(secrets) == 0 {
		return line
	}
	// Markers that are already there count as secrets, so that none is ever cut in two.
	secrets = append(secrets, markersIn(line)...)
	slices.SortFunc(secrets, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var hidden strings.Builder
	done := 0
	for i, secret := range secrets {
		if i == 0 || secret.start > done {
			hidden.WriteString(line[done:secret.start])
			hidden.WriteString(Marker)
		}
		done = max(done, secret.end)
	}
	hidden.WriteString(line[done:])
	return hidden.String()
}

func markersIn(line string) (markers []span) {
	for from := 0; ; {
		i := strings.Index(line[from:], Marker)
		if i < 0 {
			return markers
		}
		from += i + len(Marker)
		markers = append(markers, span{from - len(Marker), from})
	}
}
