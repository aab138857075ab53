package query

import (
	"iter"
	"slices"
	"strings"
)

// How well a term fits an item, worst first.
const (
	fitsOtherwise = iota
	fitsAFact
	fitsItsMachineWhole
	fitsPartOfName
	fitsWhole
	fitsName
)

// Score is higher the better an item that the query Accepts fits it: 10.0.0.1 fits the machine with that address
// best, then its units, and then 10.0.0.12.
func (q Query) Score(item *Item) int {
	score := 0
	for i := range q {
		if !q[i].negated {
			score += q[i].score(item)
		}
	}
	return score
}

// TopScore is a Score that no item can beat.
func (q Query) TopScore() int {
	top := 0
	for _, t := range q {
		switch {
		case t.negated:
		case t.field == anyField && t.strict:
			top += fitsName
		case t.field == anyField || t.strict:
			top += fitsWhole
		}
	}
	return top
}

func (t *Term) score(item *Item) int {
	if t.field != anyField {
		return t.scoreField(item)
	}
	switch {
	case t.strict && item.Name == t.word.text:
		return fitsName
	case t.identifies(item.Own), t.identifies(item.Shared):
		return fitsWhole
	case t.word.isIn(item.Name, item.nameLacks):
		return fitsPartOfName
	case t.identifies(item.Host):
		return fitsItsMachineWhole
	case item.Own.contains(&t.word), item.Shared.contains(&t.word):
		return fitsAFact
	}
	return fitsOtherwise
}

// scoreField has little to choose: where any field holds the word whole, only such rows are accepted.
func (t *Term) scoreField(item *Item) int {
	if t.strict && t.closeFits(item) > 0 {
		return fitsWhole
	}
	return fitsOtherwise
}

// identifies reports whether the word is the whole of a fact that names one thing.
func (t *Term) identifies(facts *Facts) bool {
	if !facts.mayHold(&t.word) || t.word.pieces&^facts.identity != 0 {
		return false
	}
	for field := range Other {
		if field.identifies() && holdsWhole(facts.value(field), t.word.text) {
			return true
		}
	}
	return false
}

// Reasons returns the values by which the query finds an item, less those that the row's text has already.
func (q Query) Reasons(item *Item, shown func() string) []Fact {
	var reasons []Fact
	for _, t := range q {
		if t.negated || t.inPlainWords(item) {
			continue
		}
		reason := t.reason(item)
		if reason.Value != "" && !slices.Contains(reasons, reason) && !holdsWhole(Fold(shown()), Fold(reason.Value)) {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

// reason is the first value that holds the word whole, or else the first that holds it.
func (t *Term) reason(item *Item) (first Fact) {
	for value := range t.values(item) {
		folded := Fold(value.Value)
		if holdsWhole(folded, t.word.text) {
			return value
		}
		if first.Value == "" && strings.Contains(folded, t.word.text) {
			first = value
		}
	}
	return first
}

// values yields the single values that the term looks at.
func (t *Term) values(item *Item) iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		for fact := range item.facts() {
			if t.field != anyField && t.field != fact.Field {
				continue
			}
			for value := range strings.FieldsFuncSeq(fact.Value, func(r rune) bool { return r == ',' || r == ' ' }) {
				if !yield(Fact{fact.Field, value}) {
					return
				}
			}
		}
	}
}

// facts yields the item's state, and then all its facts.
func (item *Item) facts() iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		if !yield(Fact{State, item.State}) {
			return
		}
		for _, packed := range [...]*Facts{item.Own, item.Shared, item.Host} {
			for fact := range packed.all() {
				if !yield(fact) {
					return
				}
			}
		}
	}
}
