package catalog

import (
	"slices"
	"strconv"

	"jtop/internal/prefilter"
	"jtop/internal/printable"
	"jtop/internal/yamlfile"
)

// The functions here take specs that are valid.

func (spec *signatureSpec) build(t terms) *Signature {
	s := &Signature{
		ID:        textOr(spec.ID, ""),
		Severity:  textOr(spec.Severity, "error"),
		follows:   trimmedEach(spec.Follows),
		clearedBy: t.patterns(spec.ClearedBy),
		values:    t.patterns(spec.Values),
		needsTime: flagOr(spec.Shared.NeedsTime, false),
		wording:   spec.Shared.over(wording{retry: RetryNo}),
	}
	if s.wording.summary == nil {
		s.wording.summary = passage{{says: s.wording.title}}
	}
	s.Title = s.wording.title.prose(nil)
	return s
}

// buildRules gives the spec's rules to a signature: its own, or the one that it extends.
func (spec *signatureSpec) buildRules(s *Signature, t terms, at yamlfile.Place) []*rule {
	defaults := rule{
		signature: s, kinds: defaultKinds(), statuses: []string{statusFailing}, precedence: userPrecedence,
		needsTime: s.needsTime, wording: s.wording,
	}
	spec.Shared.applyTo(&defaults, t)
	var rules []*rule
	for i := range spec.Rules {
		defaults.source = at.Field("rules").Item(i).String()
		rules = append(rules, spec.Rules[i].build(defaults, t))
	}
	return rules
}

// build starts from a copy of the signature's defaults.
func (spec *ruleSpec) build(r rule, t terms) *rule {
	spec.Shared.applyTo(&r, t)
	r.match = t.patterns(spec.Match)
	r.also = t.patterns(spec.Also)
	r.conditions = spec.Conditions.build()
	r.loose = flagOr(spec.Loose, false)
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
	if spec.Tier != nil {
		r.precedence = tiers[trimmed(*spec.Tier)]
	}
	r.needsTime = flagOr(spec.NeedsTime, r.needsTime)
	r.unless = slices.Concat(r.unless, t.patterns(spec.Unless))
	r.wording = spec.over(r.wording)
}

func (spec *sharedSpec) over(w wording) wording {
	w.title = templateOr(spec.Title, w.title)
	w.summary = spec.Summary.or(w.summary)
	w.why = spec.Why.or(w.why)
	w.check = spec.Check.or(w.check)
	w.fix = spec.Fix.or(w.fix)
	w.key = templateOr(spec.Key, w.key)
	w.retry = Retry(textOr(spec.Retry, string(w.retry)))
	if spec.Commands != nil {
		w.commands = nil
	}
	for _, c := range spec.Commands {
		w.commands = append(w.commands, command{
			run: templateOr(c.Run, ""), destroys: templateOr(c.Destroys, ""), conditions: c.Conditions.build(),
		})
	}
	return w
}

func (spec conditionSpec) build() conditions {
	return conditions{when: trimmedEach(spec.When), whenNot: trimmedEach(spec.WhenNot)}
}

func (spec passageSpec) or(otherwise passage) passage {
	if spec == nil {
		return otherwise
	}
	var p passage
	for _, given := range spec {
		p = append(p, part{templateOr(given.Say, ""), given.Conditions.build()})
	}
	return p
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
