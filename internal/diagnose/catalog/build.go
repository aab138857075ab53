package catalog

import (
	"cmp"
	"slices"
	"strconv"

	"jtop/internal/prefilter"
	"jtop/internal/printable"
)

// The functions here take specs that are valid.

func (spec *signatureSpec) build(t terms) *Signature {
	s := &Signature{
		ID:        textOr(spec.ID, ""),
		Severity:  textOr(spec.Severity, "error"),
		follows:   trimmedEach(spec.Follows),
		clearedBy: t.patterns(spec.ClearedBy),
		values:    t.patterns(spec.Values),
	}
	defaults := rule{signature: s, kinds: defaultKinds(), statuses: []string{statusFailing}, precedence: userPrecedence}
	defaults.wording.retry = RetryNo
	spec.Shared.applyTo(&defaults, t)
	defaults.wording.summary = cmp.Or(defaults.wording.summary, defaults.wording.title)

	s.Title = defaults.wording.title.prose(nil)
	s.wording = defaults.wording
	s.needsTime = defaults.needsTime
	for i := range spec.Rules {
		s.rules = append(s.rules, spec.Rules[i].build(defaults, t))
	}
	return s
}

// build starts from a copy of the signature's defaults.
func (spec *ruleSpec) build(r rule, t terms) *rule {
	spec.Shared.applyTo(&r, t)
	r.match = t.patterns(spec.Match)
	r.also = t.patterns(spec.Also)
	r.loose = flagOr(spec.Loose, false)
	r.needsTime = r.needsTime || r.signature.needsTime
	r.set = make(map[string]string, len(spec.Set))
	for name, value := range spec.Set {
		r.set[name] = printable.Line(trimmed(value))
	}
	if len(r.match) == 0 { // it matches by status alone, and a line of a log has none
		isText := func(kind string) bool { return kind == kindLog || kind == kindException }
		r.kinds = slices.DeleteFunc(slices.Clone(r.kinds), isText)
	}
	return &r
}

// applyTo overrides what the spec gives, except that its "unless" adds to the rule's.
func (spec *sharedSpec) applyTo(r *rule, t terms) {
	if spec.Kinds != nil {
		r.kinds = trimmedEach(spec.Kinds)
	}
	if spec.Statuses != nil {
		r.statuses = trimmedEach(spec.Statuses)
	}
	r.precedence = numberOr(spec.Precedence, r.precedence)
	r.needsTime = flagOr(spec.NeedsTime, r.needsTime)
	r.unless = slices.Concat(r.unless, t.patterns(spec.Unless))

	w := &r.wording
	w.title = templateOr(spec.Title, w.title)
	w.summary = templateOr(spec.Summary, w.summary)
	w.why = templateOr(spec.Why, w.why)
	w.check = templateOr(spec.Check, w.check)
	w.fix = templateOr(spec.Fix, w.fix)
	w.key = templateOr(spec.Key, w.key)
	w.retry = Retry(textOr(spec.Retry, string(w.retry)))
	if spec.Commands != nil {
		w.commands = nil
	}
	for _, c := range spec.Commands {
		w.commands = append(w.commands, command{
			run: templateOr(c.Run, ""), destroys: templateOr(c.Destroys, ""), when: trimmedEach(c.When),
		})
	}
}

func (spec *causeSpec) build(t terms) sentence {
	return sentence{
		match:      t.patterns(spec.Match),
		precedence: numberOr(spec.Precedence, userPrecedence),
		says:       templateOr(spec.Says, ""),
	}
}

func (t terms) patterns(sources texts) (patterns []*prefilter.Pattern) {
	for _, source := range sources {
		expanded, _ := t.expand(source) // it is valid
		patterns = append(patterns, prefilter.New(expanded))
	}
	return patterns
}

func textOr(given *string, otherwise string) string {
	if given == nil {
		return otherwise
	}
	return trimmed(*given)
}

func templateOr(given *string, otherwise template) template {
	if given == nil {
		return otherwise
	}
	return template(printable.Line(trimmed(*given)))
}

func flagOr(given *string, otherwise bool) bool {
	if given == nil {
		return otherwise
	}
	return trimmed(*given) == "true"
}

func numberOr(given *string, otherwise int) int {
	number, err := strconv.Atoi(textOr(given, ""))
	if err != nil {
		return otherwise
	}
	return number
}

func trimmedEach(given texts) (all []string) {
	for _, text := range given {
		all = append(all, trimmed(text))
	}
	return all
}
