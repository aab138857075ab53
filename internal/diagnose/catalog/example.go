package catalog

import (
	"jtop/internal/yamlfile"
	"jtop/model"
)

// example is a message that a rule must win, or for a counterexample must not.
type example struct {
	rule      *rule
	isCounter bool
	subject   Subject
	at        yamlfile.Place
}

// examples pairs a valid spec's examples with the rules that were built from it.
func (spec *signatureSpec) examples(rules []*rule, at yamlfile.Place) []example {
	var all []example
	for i, r := range rules {
		place := at.Field("rules").Item(i)
		for j, e := range spec.Rules[i].Examples {
			all = append(all, example{r, false, e.subjectFor(r), place.Field("examples").Item(j)})
		}
		for j, e := range spec.Rules[i].Counterexamples {
			all = append(all, example{r, true, e.subjectFor(r), place.Field("counterexamples").Item(j)})
		}
	}
	return all
}

// subjectFor takes what the example leaves out from the rule: its first kind and status, and the facts that it needs.
func (spec exampleSpec) subjectFor(r *rule) Subject {
	s := Subject{
		Kind:    model.Kind(textOr(spec.Kind, firstOf(r.kinds))),
		Status:  textOr(spec.Status, firstOf(r.statuses)),
		Message: textOr(spec.Text, ""),
		Overdue: !flagOr(spec.Fresh, false),
	}
	switch s.Status {
	case statusFailing:
		s.Status = "error"
	case statusOverdue:
		s.Status = "waiting"
	}
	if s.Kind == kindLog {
		s.Kind, s.Status = "", ""
	}
	facts := r.when
	if spec.Facts != nil {
		facts = trimmedEach(spec.Facts)
	}
	for _, fact := range facts {
		s.Facts.assume(fact)
	}
	return s
}

func firstOf(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[0]
}

func (e example) check(c *Catalog) error {
	var won Match
	if e.subject.Kind == kindException {
		won = c.CauseOf(e.subject.Facts, e.subject.Message).Match
	} else {
		won, _ = c.Match(e.subject)
	}
	switch text := e.subject.Message; {
	case e.isCounter && won.rule == e.rule:
		return e.at.Errorf("%q matches this rule", text)
	case e.isCounter, won.rule == e.rule:
		return nil
	case won.rule == nil:
		return e.at.Errorf("%q matches no rule", text)
	default:
		return e.at.Errorf("%q goes to %s, by the rule at %s", text, won.Signature.ID, won.rule.source)
	}
}
