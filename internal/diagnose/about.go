package diagnose

import (
	"regexp"
	"slices"
	"strings"

	"jtop/model"
)

// about is what a charm's message is about, by the names that the charm declares. Each list is in the message's order.
type about struct {
	endpoints []Mention
	options   []model.CharmOption
	actions   []model.CharmAction
}

// aboutMessage reads a message of an application, which has matched a signature.
// A name that is also a common word, such as "database" or "restart", counts only under a signature of its own kind.
func aboutMessage(snap *model.Snapshot, app *model.Entity, message, signature string) about {
	var a about
	words := splitMessage(message)
	ofRelation := signature == missingRelation || signature == relationData
	if facts := app.CharmFacts; facts != nil {
		optionName := func(o model.CharmOption) string { return o.Name }
		actionName := func(a model.CharmAction) string { return a.Name }
		a.options = namedIn(words, facts.Options, optionName, optionCues, signature == blockedConfig)
		a.actions = namedIn(words, facts.Actions, actionName, actionCues, signature == needsAction)
	}
	saysRelation := ofRelation || relationWord.MatchString(message)
	for _, m := range Mentions(snap, app.ID, message) {
		distinct := slices.ContainsFunc(words, func(w spelling) bool { return w.isCompound() && w.is(m.Endpoint) })
		if m.Certain && m.Role != model.Peer && (saysRelation || distinct) {
			a.endpoints = append(a.endpoints, m)
		}
	}
	if ofRelation { // a name that is both an endpoint's and an option's
		a.options = slices.DeleteFunc(a.options, func(o model.CharmOption) bool {
			return slices.ContainsFunc(a.endpoints, func(m Mention) bool { return phrase(m.Endpoint) == phrase(o.Name) })
		})
	}
	return a
}

// Cues are the words beside which a common word is the name of an option, or of an action.
var (
	optionCues = phrases("config configuration option setting parameter")
	actionCues = phrases("action run")
)

// spelling is a word of a message.
type spelling struct {
	phrase string
	// marked is true of a word between quotes, or before "=".
	marked bool
}

func (w spelling) isCompound() bool { return strings.Contains(w.phrase, " ") }

func (w spelling) is(name string) bool { return w.phrase == phrase(name) }

// mostWords bounds the work for one message. A status line is far shorter.
const mostWords = 100

var wordWithMarks = regexp.MustCompile("(['\"`]?)([A-Za-z0-9][\\w-]*(?:\\.\\w[\\w-]*)*)(['\"`=]?)")

func splitMessage(message string) []spelling {
	var words []spelling
	for _, found := range wordWithMarks.FindAllStringSubmatch(message, mostWords) {
		before, word, after := found[1], found[2], found[3]
		words = append(words, spelling{phrase(word), after == "=" || before != "" && before == after})
	}
	return words
}

// namedIn returns the items whose names stand out in a message: compound, marked, or beside a cue. If none does and
// plainToo is set, it returns those whose names are there as plain words, as "backend protocol" for backend-protocol.
func namedIn[T comparable](words []spelling, items []T, nameOf func(T) string, cues []string, plainToo bool) []T {
	byPhrase := make(map[string]T, len(items))
	for _, item := range items {
		byPhrase[phrase(nameOf(item))] = item
	}
	isCue := func(i int) bool { return i >= 0 && i < len(words) && slices.Contains(cues, words[i].phrase) }
	var distinct, plain []T
	for i := 0; i < len(words); {
		item, length := longestNameAt(words[i:], byPhrase)
		standsOut := length == 1 && (words[i].isCompound() || words[i].marked)
		besideCue := isCue(i-1) || isCue(i+length)
		switch {
		case length == 0, length == 1 && isCue(i) && !standsOut:
		case standsOut || besideCue:
			distinct = appendNew(distinct, item)
		default:
			plain = appendNew(plain, item)
		}
		i += max(length, 1)
	}
	if len(distinct) == 0 && plainToo {
		return plain
	}
	return distinct
}

// longestNameAt returns the item whose name words begin with, and how many words that takes: 0 for none.
func longestNameAt[T any](words []spelling, byPhrase map[string]T) (item T, length int) {
	var name []string
	for i, word := range words[:min(len(words), longestName)] {
		name = append(name, word.phrase)
		if found, ok := byPhrase[strings.Join(name, " ")]; ok {
			item, length = found, i+1
		}
	}
	return item, length
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}
