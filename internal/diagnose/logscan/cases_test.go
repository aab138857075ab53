package logscan

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/fixture"
	"jtop/model"
)

func scan(t testing.TB, text string) Result {
	t.Helper()
	result, err := scanReader(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func scanReader(r io.Reader) (Result, error) {
	log, err := Scan(r, catalog.Builtin(), Source{})
	return Join(log), err
}

// families leaves out the errors that are only quoted.
func families(result Result) string {
	var ids []string
	for _, f := range result.Findings {
		if f.Match.Signature.ID != unknownError {
			ids = append(ids, f.Match.Signature.ID)
		}
	}
	return cmp.Or(strings.Join(ids, " "), "healthy")
}

type sharedStatus struct{ Status, Message string }

type sharedCase struct {
	ID, Entity, Text, Family  string
	Agent, Instance, Workload sharedStatus
}

func sharedCases(t *testing.T) (cases []sharedCase) {
	t.Helper()
	text, err := os.ReadFile(fixture.Shared(t, "cases", "failures.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(strings.NewReader(string(text))); lines.Scan(); {
		var c sharedCase
		if err := json.Unmarshal(lines.Bytes(), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	return cases
}

func (c sharedCase) subject() catalog.Subject {
	status := func(s sharedStatus) model.Status { return model.Status{Value: s.Status, Message: s.Message} }
	e := model.Entity{
		Key:      model.Key{Kind: model.Kind(c.Entity)},
		Agent:    status(c.Agent),
		Instance: status(c.Instance),
		Workload: status(c.Workload),
	}
	return catalog.Subject{
		Kind: e.Kind, Status: e.State().Value, Message: e.State().Message,
		Overdue: strings.HasPrefix(c.Family, "stuck-") || e.Condition() == model.Blocked,
	}
}

func TestSharedCases(t *testing.T) {
	for _, c := range sharedCases(t) {
		got := "healthy"
		if c.Entity == "log" {
			got = families(scan(t, c.Text))
		} else if m, ok := catalog.Builtin().Match(c.subject()); ok {
			got = m.Signature.ID
		}
		if got != c.Family {
			t.Errorf("%s: got %s, want %s", c.ID, got, c.Family)
		}
	}
}

func TestSharedStatusMessagesPastedAlone(t *testing.T) {
	for _, c := range sharedCases(t) {
		s := c.subject()
		// Without their status, these are no sign of anything.
		if c.Entity == "log" || slices.Contains([]string{"", "starting", "Container started"}, s.Message) {
			continue
		}
		result := scan(t, s.Message)
		got := families(result)
		if c.Family == "healthy" && got != c.Family && result.Findings[0].Match.NeedsTime() {
			continue // progress quoted alone is taken as a question about why it lasts
		}
		if got != c.Family {
			t.Errorf("%q: got %s, want %s", s.Message, got, c.Family)
		}
	}
}
