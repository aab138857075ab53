package diagnose

import (
	"regexp"
	"slices"
	"strings"

	"jtop/model"
)

// Mention is an endpoint that a message is about, with one of its relations if it has any.
type Mention struct {
	Endpoint string
	// Interface and Role are empty where neither the status nor the charm's facts give them.
	Interface string
	Role      model.Role
	// App is the application or SAAS at the other end. It is empty if the endpoint has no relation.
	App string
	// Certain is false where the message has only a word in common with a name.
	Certain bool
}

// Mentions lists the endpoints of an application that a message names, in the message's order and once for each
// relation. A message can name the endpoint, its interface, the related application or that one's charm, or use a
// well-known word for it, such as "messaging" for amqp.
func Mentions(snap *model.Snapshot, application, message string) []Mention {
	app := snap.Get(appKey(application))
	if app == nil {
		return nil
	}
	return mentionsOf(newVocabulary(snap, app).read(message).ends)
}

func mentionsOf(ends []end) []Mention {
	var mentions []Mention
	for _, e := range ends {
		mentions = append(mentions, e.Mention)
	}
	return mentions
}

// vocabulary holds the phrases by which an application's messages can name its ends.
type vocabulary struct {
	ends []end
	// These hold indexes of ends. A topic that the application has no end for is in byName with none.
	byName, byWord, byTopic map[string][]int
	// own are the names of the application itself, and ownTopics the words for the service that it provides.
	own, ownTopics []string
}

func newVocabulary(snap *model.Snapshot, app *model.Entity) *vocabulary {
	charm := charmPhrase(snap, app.ID)
	v := &vocabulary{
		ends: endsOf(snap, app), byName: map[string][]int{}, byWord: map[string][]int{},
		byTopic: map[string][]int{}, own: []string{phrase(app.ID), charm},
	}
	for i, e := range v.ends {
		v.addNames(i, e)
	}
	for _, t := range topics {
		ends := v.endsAbout(t)
		for _, word := range t.words {
			v.byTopic[word] = append(v.byTopic[word], ends...)
		}
		if t.isProvidedBy(charm) && !isRelay(charm) && len(ends) == 0 {
			v.ownTopics = append(v.ownTopics, t.words...)
		}
	}
	for word, ends := range v.byTopic {
		if v.byName[word] == nil { // a real name comes first
			v.byName[word] = ends
		}
	}
	return v
}

func (v *vocabulary) addNames(i int, e end) {
	names := []string{phrase(e.Endpoint), phrase(e.Interface)}
	if e.leadsAway() {
		names = append(names, phrase(e.App), e.charm)
	}
	for _, name := range names {
		v.byName[name] = append(v.byName[name], i)
		if !e.leadsAway() || e.side == model.Provider {
			continue
		}
		for word := range strings.FieldsSeq(name) {
			if !slices.Contains(commonWords, word) {
				v.byWord[word] = append(v.byWord[word], i)
			}
		}
	}
}

// endsAbout lists the ends by which the application gets a topic's service.
func (v *vocabulary) endsAbout(t topic) []int {
	var byEndpoint, byCharm []int
	for i, e := range v.ends {
		switch {
		case e.side == model.Provider, e.side == model.Peer:
		case slices.Contains(t.endpoints, phrase(e.Endpoint)), slices.Contains(t.endpoints, phrase(e.Interface)):
			byEndpoint = append(byEndpoint, i)
		case t.isProvidedBy(e.charm):
			byCharm = append(byCharm, i)
		}
	}
	if len(byEndpoint) > 0 {
		return byEndpoint
	}
	return byCharm
}

// reading is what a message names.
type reading struct {
	ends []end
	// itself is set if it names the application, and stranger if it names a service that the application has no end for.
	itself, stranger bool
}

// longestName is the most words that a name may be written as.
const longestName = 4

var (
	messageWord  = regexp.MustCompile(`[A-Za-z0-9][\w-]*`)
	saysMissing  = regexp.MustCompile(`(?i)\bmissing\b`)
	relationWord = regexp.MustCompile(`(?i)\b(?:relation|integration)`)
)

// read takes the longest name at each place, so that "backend database" does not also name the endpoint database.
func (v *vocabulary) read(message string) reading {
	literal := saysMissing.MatchString(message)
	words := messageWord.FindAllString(message, -1)
	for i, word := range words {
		words[i] = phrase(word)
	}
	var r reading
	var named, shared []int
	aboutRelation := relationWord.MatchString(message)
	for len(words) > 0 {
		name, length := v.nameAt(words)
		ends, known := v.byName[name]
		namesRelation := aboutRelation && len(ends) > 0
		switch {
		case v.isOwn(name) && !namesRelation:
			r.itself = true
		case len(ends) > 0:
			named = append(named, v.meantBy(name, literal)...)
		case known:
			r.stranger = true
		default:
			shared = append(shared, v.byWord[name]...)
		}
		words = words[length:]
	}
	r.ends = v.pick(named, true)
	if len(named) == 0 && !r.itself {
		r.ends = v.pick(shared, false)
	}
	return r
}

// meantBy returns the ends of a name. A charm that has both the endpoints database and pgsql, and uses pgsql, means
// that one by "waiting for the database". It is taken literally if it says that "database" is missing.
func (v *vocabulary) meantBy(name string, literal bool) []int {
	inUse := func(i int) bool { return v.ends[i].App != "" }
	provided := func(i int) bool { return v.ends[i].side == model.Provider }
	ends, alike := v.byName[name], filter(v.byTopic[name], inUse)
	isSpare := !slices.ContainsFunc(ends, inUse) && !slices.ContainsFunc(ends, provided)
	if !literal && isSpare && len(alike) > 0 {
		return alike
	}
	return ends
}

func (v *vocabulary) isOwn(name string) bool {
	return slices.Contains(v.own, name) || slices.Contains(v.ownTopics, name)
}

// isOwnPart is true of a name such as kube-ovn-controller, in a message of kube-ovn.
func (v *vocabulary) isOwnPart(w spelling) bool {
	return slices.ContainsFunc(v.own, func(own string) bool { return strings.HasPrefix(w.phrase, own+" ") })
}

// nameAt returns the longest known name that words begin with, or else the first word.
func (v *vocabulary) nameAt(words []string) (name string, length int) {
	for length = min(longestName, len(words)); length > 1; length-- {
		name = strings.Join(words[:length], " ")
		if _, known := v.byName[name]; known || v.isOwn(name) {
			return name, length
		}
	}
	return words[0], 1
}

func (v *vocabulary) pick(indexes []int, certain bool) []end {
	var ends []end
	seen := map[int]bool{}
	for _, i := range indexes {
		if !seen[i] {
			seen[i] = true
			e := v.ends[i]
			e.Certain = certain
			ends = append(ends, e)
		}
	}
	return ends
}
