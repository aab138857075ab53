package diagnose

import (
	"regexp"
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// about is what a charm's message is about, by the names that the charm declares. Each list is in the message's order.
type about struct {
	endpoints []Mention
	options   []model.CharmOption
	actions   []model.CharmAction
	// optionIsLikely says that the message has only some words of the option's name.
	optionIsLikely bool
}

// aboutRelations are the signatures under which a word that names an endpoint is meant as one.
var aboutRelations = []string{
	missingRelation, relationData, relationConflict, badRelationData, lacksCertificates, objectStorage,
}

// aboutMessage reads a message of an application, which has matched a signature.
// A name that is also a common word, such as "database" or "restart", counts only under a signature of its own kind,
// or where the signature has no lead of its own.
func aboutMessage(snap *model.Snapshot, app *model.Entity, message, signature string) about {
	var a about
	words := splitMessage(message)
	ofRelation := slices.Contains(aboutRelations, signature)
	if facts := app.CharmFacts; facts != nil {
		mayBeOption := signature == blockedConfig || signature == stepFailed
		a.options = namedIn(words, facts.Options, optionName, optionCues, mayBeOption)
		a.actions = namedIn(words, facts.Actions, actionName, actionCues, signature == needsAction)
		if len(a.options) == 0 && (signature == blockedConfig || signature == jujuSecret) {
			a.options = nearestOption(words, facts.Options, signature == jujuSecret)
			a.optionIsLikely = true
		}
	}
	noLead := signature == stepFailed || signature == unknownBlocked
	saysRelation := ofRelation || noLead || relationWord.MatchString(message)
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

func optionName(o model.CharmOption) string { return o.Name }
func actionName(a model.CharmAction) string { return a.Name }

// namesIn gives the catalogue its facts about a message. facts is nil if the charm has not been read. Only then does a
// well-known service, such as "database", count as an endpoint that the application is not known to have.
func namesIn(v *vocabulary, facts *model.CharmFacts, message string) catalog.Names {
	var names catalog.Names
	note := func(name catalog.Names, named bool) {
		if named {
			names |= name
		}
	}
	r := v.read(message)
	for _, e := range r.ends {
		note(catalog.NamesEndpoint, e.Certain && e.Role != model.Peer)
		note(catalog.NamesRelated, e.Certain && e.leadsAway())
	}
	note(catalog.NamesEndpoint, r.stranger && facts == nil)
	words := splitMessage(message)
	note(catalog.NamesWorkload, r.itself || len(r.ends) == 0 && slices.ContainsFunc(words, v.isOwnPart))
	if facts != nil {
		note(catalog.NamesOption, len(namedIn(words, facts.Options, optionName, optionCues, false)) > 0)
		note(catalog.NamesAction, len(namedIn(words, facts.Actions, actionName, actionCues, false)) > 0)
	}
	return names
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

// namedIn returns the items whose names stand out in a message: of several words, marked, or beside a cue. With
// plainToo it also returns those whose names are there as one plain word.
func namedIn[T comparable](words []spelling, items []T, nameOf func(T) string, cues []string, plainToo bool) []T {
	byPhrase := make(map[string]T, len(items))
	for _, item := range items {
		name := phrase(nameOf(item))
		byPhrase[strings.ReplaceAll(name, " ", "")] = item // "loglevel" for log_level
		byPhrase[name] = item
	}
	isCue := func(i int) bool { return i >= 0 && i < len(words) && slices.Contains(cues, words[i].phrase) }
	var named []T
	for i := 0; i < len(words); {
		item, length := longestNameAt(words[i:], byPhrase)
		standsOut := length > 1 || words[i].isCompound() || words[i].marked
		besideCue := isCue(i-1) || isCue(i+length)
		switch {
		case length == 0, isCue(i) && !standsOut:
		case standsOut, besideCue, plainToo:
			named = appendNew(named, item)
		}
		i += max(length, 1)
	}
	return named
}

// nearestOption returns the one option with the most of its name's words in a message, if that is at least half of
// them: maximum_retention_size for "Invalid retention size". A secret can be given only by an option for secrets.
func nearestOption(words []spelling, options []model.CharmOption, forSecret bool) []model.CharmOption {
	var said []string
	for _, w := range words {
		said = append(said, strings.Fields(w.phrase)...)
	}
	var nearest []model.CharmOption
	var best float64
	for _, o := range options {
		name := strings.Fields(phrase(o.Name))
		if forSecret && o.Type != "secret" && !slices.Contains(name, "secret") {
			continue
		}
		name = filter(name, func(word string) bool { return !slices.Contains(optionFillers, word) })
		shared := len(filter(name, func(word string) bool { return slices.Contains(said, word) }))
		if shared == 0 || 2*shared < len(name) {
			continue
		}
		switch fit := float64(shared) + float64(shared)/float64(len(name)); {
		case fit > best:
			nearest, best = []model.CharmOption{o}, fit
		case fit == best:
			nearest = append(nearest, o)
		}
	}
	if len(nearest) > 1 {
		return nil
	}
	return nearest
}

// optionFillers are the words of an option's name that do not tell it from others.
var optionFillers = phrases("config enable use id secret name")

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
