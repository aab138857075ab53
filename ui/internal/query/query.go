// Package query matches the text of a filter against names, states, messages and facts.
package query

import (
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

// Query is a list of terms, all of which must match. The empty Query matches everything.
type Query []Term

// Term is one word of a filter: "nova", "az:AZ1" or "!ceph".
type Term struct {
	// whole is the term without its "!", and word is that without its field.
	whole, word word
	field       Field
	negated     bool
	// strict is set while some entity fits the term closely, and leaves out those that fit it loosely.
	strict bool
}

// Item is a row, as a filter sees it. Its strings must have been through Fold.
type Item struct {
	// These are set by Index. What is read of every row comes first.
	nameLacks, stateLacks, textLacks letterSet

	// Own are its facts. Shared are more of them, which it has in common with other rows: an application's charm, or
	// where a machine is. Host are the Shared facts of a unit's machine. Each may be nil.
	Own, Shared, Host *Facts

	Name string
	// State is the words that "state:" looks in, and Text all else that the row says.
	State, Text string
}

// Index makes an item quicker to filter. Its strings must not be changed afterwards.
func (item *Item) Index() {
	item.nameLacks, item.stateLacks, item.textLacks = lackedBy(item.Name), lackedBy(item.State), lackedBy(item.Text)
}

// Fold prepares text for an Item.
func Fold(text string) string { return strings.ToLower(text) }

// Parse splits a filter into its terms. It drops those that are half typed, such as "!" and "az:".
func Parse(text string) Query {
	var q Query
	for typed := range strings.FieldsSeq(Fold(text)) {
		whole, negated := strings.CutPrefix(typed, "!")
		field, value := cutField(whole)
		if value != "" {
			q = append(q, Term{whole: newWord(whole), word: newWord(value), field: field, negated: negated})
		}
	}
	return q
}

// Searches reports whether the query looks for something, and does not merely leave out.
func (q Query) Searches() bool {
	return slices.ContainsFunc(q, func(t Term) bool { return !t.negated })
}

// Accepts reports whether an item fits every term, and none that is negated.
func (q Query) Accepts(item *Item) bool {
	for i := range q {
		if q[i].fits(item) == q[i].negated {
			return false
		}
	}
	return true
}

// Matches is Accepts for a row that has only a name and a text.
func (q Query) Matches(name, text string) bool { return q.Accepts(&Item{Name: name, Text: text}) }

func (t *Term) fits(item *Item) bool {
	// This comes first for a field too, since "app:db" may also be an endpoint in a message.
	if t.inPlainWords(item) {
		return true
	}
	switch t.field {
	case anyField:
		return t.fitsAnywhere(item)
	case State:
		return t.word.mayBeIn(item.stateLacks) && startsAWord(item.State, t.word.text)
	}
	if t.strict {
		return t.inField(item, holdsWhole)
	}
	return t.inField(item, strings.Contains)
}

func (t *Term) inPlainWords(item *Item) bool {
	return t.whole.isIn(item.Name, item.nameLacks) || t.whole.isIn(item.Text, item.textLacks)
}

func (t *Term) fitsAnywhere(item *Item) bool {
	switch {
	case t.word.isIn(item.State, item.stateLacks), item.Shared.contains(&t.word), item.Own.contains(&t.word):
		return true
	case t.strict: // "nova" means nova-compute, and not every unit in a zone of that name
		return false
	case item.Host.contains(&t.word):
		return true
	}
	return !t.negated && t.word.mayBeIn(item.nameLacks) && spells(item.Name, t.word.text)
}

func (t *Term) inField(item *Item, holds func(value, word string) bool) bool {
	for _, facts := range [...]*Facts{item.Host, item.Shared, item.Own} {
		if facts.mayHold(&t.word) && holds(facts.value(t.field), t.word.text) {
			return true
		}
	}
	return false
}

// forNames reports whether the term looks for a name, among other things.
func (t *Term) forNames() bool { return t.field == anyField && !t.negated }

// Rank returns the indexes of the names that the first plain word matches, best first.
func (q Query) Rank(names []string) []int {
	at := slices.IndexFunc(q, func(t Term) bool { return t.forNames() })
	if at < 0 {
		return nil
	}
	matches := fuzzy.Find(q[at].word.text, names)
	ranked := make([]int, len(matches))
	for i, match := range matches {
		ranked[i] = match.Index
	}
	return ranked
}

// Letters returns the byte offsets of the letters of a name that the plain words match.
func (q Query) Letters(name string) []int {
	var offsets []int
	for _, t := range q {
		if t.forNames() {
			offsets = append(offsets, t.letters(name)...)
		}
	}
	return offsets
}

func (t *Term) letters(name string) (offsets []int) {
	if at := strings.Index(name, t.word.text); at >= 0 {
		for i := range t.word.text {
			offsets = append(offsets, at+i)
		}
		return offsets
	}
	if t.strict {
		return nil
	}
	for _, match := range fuzzy.FindNoSort(t.word.text, []string{name}) {
		offsets = append(offsets, match.MatchedIndexes...)
	}
	return offsets
}
