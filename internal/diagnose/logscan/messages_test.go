package logscan

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// message is a row of a file in testdata/messages, whose README describes the format.
type message struct{ family, where, text string }

func readMessages(t testing.TB, path string) (messages []message) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(text)) {
		row = strings.TrimRight(row, "\r\n")
		if row == "" || row[0] == '#' {
			continue
		}
		fields := strings.SplitN(row, " | ", 3)
		if len(fields) != 3 {
			t.Fatalf("%s: bad row %q", path, row)
		}
		messages = append(messages, message{fields[0], fields[1], strings.ReplaceAll(fields[2], `\n`, "\n")})
	}
	return messages
}

func (m message) diagnose(t testing.TB) string {
	if m.where == "log" {
		if found := families(scan(t, m.text)); found != "healthy" {
			return found
		}
		return "none"
	}
	kind, status, hasKind := strings.Cut(m.where, ":")
	if !hasKind {
		kind, status = "unit", kind
	}
	status, fresh := strings.CutPrefix(status, "new ")
	lines := strings.Split(m.text, "\n")
	found, ok := catalog.Builtin().Match(catalog.Subject{
		Kind: model.Kind(kind), Status: status, Message: lines[0], Evidence: lines[1:], Overdue: !fresh && status != "active",
	})
	if !ok {
		return "none"
	}
	return found.Signature.ID
}

func TestLabelledMessages(t *testing.T) {
	paths, _ := filepath.Glob("testdata/messages/*.txt")
	if len(paths) == 0 {
		t.Fatal("no messages")
	}
	for _, path := range paths {
		messages, right := readMessages(t, path), 0
		for _, m := range messages {
			if got := m.diagnose(t); got == m.family {
				right++
			} else {
				t.Errorf("%s %q: got %s, want %s", m.where, m.text, got, m.family)
			}
		}
		t.Logf("%s: %d of %d", path, right, len(messages))
	}
}
