package diagnose

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture"
	"jtop/model"
)

var messagesFile = flag.String("messages", "", "score this file of charms' messages instead of the shared one")

type publishedCharm struct {
	Charm     string
	K8s       bool
	Endpoints []model.Endpoint
	Options   []model.CharmOption
	Actions   []string
}

func (c publishedCharm) facts() *model.CharmFacts {
	facts := &model.CharmFacts{Options: c.Options}
	for _, e := range c.Endpoints {
		facts.Endpoints = append(facts.Endpoints, model.CharmEndpoint{Name: e.Name, Interface: e.Interface, Role: e.Role})
	}
	for _, name := range c.Actions {
		facts.Actions = append(facts.Actions, model.CharmAction{Name: name})
	}
	return facts
}

// realMessage is a blocked or waiting message from the source of a charm.
type realMessage struct {
	Charm, Status, Message, Family string
	Also                           []string
	Subject                        struct{ Endpoint, Option, Action string }
	// K8s is given where the charm is not a published one.
	K8s bool
}

func readLines[T any](t *testing.T, path string) []T {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var all []T
	for line := range strings.Lines(string(text)) {
		var item T
		if err := json.Unmarshal([]byte(line), &item); err != nil {
			t.Fatal(err)
		}
		all = append(all, item)
	}
	return all
}

func realMessages(t *testing.T) ([]realMessage, map[string]publishedCharm) {
	charms := map[string]publishedCharm{}
	for _, charm := range readLines[publishedCharm](t, fixture.Shared(t, "upstream", "charms", "charms.jsonl")) {
		charms[charm.Charm] = charm
	}
	path := cmp.Or(*messagesFile, fixture.Shared(t, "upstream", "charms", "messages.jsonl"))
	return readLines[realMessage](t, path), charms
}

// replay leaves the message on one unit, with no relations, for an hour. facts may be nil.
func (m realMessage) replay(charm publishedCharm, facts *model.CharmFacts) Description {
	w := newWorld(Options{})
	if charm.K8s || m.K8s {
		w.Meta.Type = "caas"
	}
	w.deployCharm(m.Charm, m.Status+": "+m.Message, facts)
	en := w.after(time.Hour)
	return en.Describe(en.ProblemAt(0))
}

type score struct{ right, wrong, unknown int }

func (s score) percent(count int) float64 {
	return 100 * float64(count) / float64(s.right+s.wrong+s.unknown)
}

func (s score) String() string {
	return fmt.Sprintf("%d right (%.1f%%), %d wrong (%.1f%%), %d unknown",
		s.right, s.percent(s.right), s.wrong, s.percent(s.wrong), s.unknown)
}

// add returns how the signature counted.
func (s *score) add(m realMessage, signature string) string {
	if strings.HasPrefix(signature, "unknown-") {
		signature = "opaque"
	}
	switch {
	case signature == m.Family, slices.Contains(m.Also, signature):
		s.right++
		return "right"
	case signature == "opaque":
		s.unknown++
		return "unknown"
	}
	s.wrong++
	return "wrong"
}

func (s score) meetsGoal(t *testing.T) {
	t.Helper()
	t.Log("score:", s)
	if s.percent(s.right) < 80 || s.percent(s.wrong) > 5 {
		t.Error("want at least 80% right, and at most 5% wrong")
	}
}

// TestScoreOnRealMessages logs the figures of docs/accuracy.md.
func TestScoreOnRealMessages(t *testing.T) {
	messages, charms := realMessages(t)
	for _, known := range []string{"status", "charm"} {
		t.Run("knowing the "+known, func(t *testing.T) {
			var s score
			for _, m := range messages {
				var facts *model.CharmFacts
				if charm, published := charms[m.Charm]; published && known == "charm" {
					facts = charm.facts()
				}
				signature := m.replay(charms[m.Charm], facts).Signature
				if verdict := s.add(m, signature); verdict != "right" {
					t.Logf("%s: %s %s %q is %s, not %s %s", verdict, m.Charm, m.Status, m.Message, signature, m.Family, m.Also)
				}
			}
			s.meetsGoal(t)
		})
	}
}

// TestScoreOnUntunedMessages logs no message, so that its set can stay one that no rule was written for.
func TestScoreOnUntunedMessages(t *testing.T) {
	var s score
	for _, m := range readLines[realMessage](t, "testdata/untuned.jsonl") {
		s.add(m, m.replay(publishedCharm{}, nil).Signature)
	}
	s.meetsGoal(t)
}

// TestCommandsNameTheSubject counts apart the messages that spell their subject out.
func TestCommandsNameTheSubject(t *testing.T) {
	messages, charms := realMessages(t)
	var all, spelt score
	for _, m := range messages {
		subject := cmp.Or(m.Subject.Endpoint, m.Subject.Option, m.Subject.Action)
		if subject == "" {
			continue
		}
		charm := charms[m.Charm]
		scores := []*score{&all}
		if strings.Contains(lettersOf(m.Message), lettersOf(subject)) {
			scores = append(scores, &spelt)
		}
		named := namedByCommands(m.replay(charm, charm.facts()))
		for _, s := range scores {
			switch {
			case slices.Contains(named, subject):
				s.right++
			case len(named) == 0:
				s.unknown++
			default:
				s.wrong++
			}
		}
		if !slices.Contains(named, subject) {
			t.Logf("%s %q is about %s, not %q", m.Charm, m.Message, subject, named)
		}
	}
	t.Log("score, of all with a subject:", all)
	t.Log("score, of those that spell it out:", spelt)
	if spelt.percent(spelt.right) < 80 {
		t.Error("want at least 80% right")
	}
}

func lettersOf(text string) string {
	return strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(text))
}

var subjectOfCommand = regexp.MustCompile(`^juju (?:(?:config|show-action) -m \S+ \S+ |` +
	`(?:integrate|remove-relation) -m \S+ [\w-]+:|show-unit .*--endpoint )([\w.-]+)`)

func namedByCommands(d Description) []string {
	var named []string
	for _, command := range d.Commands {
		if found := subjectOfCommand.FindStringSubmatch(command.Line); found != nil {
			named = appendNew(named, found[1])
		}
	}
	return named
}
