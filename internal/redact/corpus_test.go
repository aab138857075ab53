package redact_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/fixture"
	"jtop/internal/redact"
)

// stringsOf lists every string in a JSON value.
func stringsOf(value any) (all []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, item := range value {
			all = append(all, stringsOf(item)...)
		}
	case map[string]any:
		for _, item := range value {
			all = append(all, stringsOf(item)...)
		}
	}
	return all
}

// wantUntouched checks each line of the files, or of each string in those that are JSON Lines.
func wantUntouched(t *testing.T, glob string) {
	t.Helper()
	paths, _ := filepath.Glob(glob)
	if len(paths) == 0 {
		t.Fatalf("no file is %s", glob)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for row := range strings.Lines(string(text)) {
			var value any
			if json.Unmarshal([]byte(row), &value) == nil {
				row = strings.Join(stringsOf(value), "\n")
			}
			wantLinesUntouched(t, filepath.Base(path), row)
		}
	}
}

func wantLinesUntouched(t *testing.T, source, text string) {
	t.Helper()
	for line := range strings.SplitSeq(text, "\n") {
		if got := redact.Text(line); got != line {
			t.Errorf("%s:\n was %s\n now %s", source, line, got)
		}
	}
}

func TestLabelledMessagesAreUntouched(t *testing.T) {
	wantUntouched(t, "../diagnose/logscan/testdata/messages/*.txt")
}

func TestSharedMessagesAreUntouched(t *testing.T) {
	wantUntouched(t, fixture.Shared(t, "upstream", "charms", "messages.jsonl"))
	cases := fixture.Shared(t, "cases")
	wantUntouched(t, filepath.Join(cases, "*.jsonl"))
	wantUntouched(t, filepath.Join(cases, "*", "*"))
}

func TestTheCataloguesAdviceIsUntouched(t *testing.T) {
	wantUntouched(t, filepath.Join(fixture.Root(t), "docs", "catalogue.md"))
	for _, signature := range catalog.Builtin().All() {
		for _, command := range signature.Describe().Commands {
			wantLinesUntouched(t, signature.ID, command.Line)
		}
	}
}
