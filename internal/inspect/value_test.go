package inspect_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"jtop/internal/inspect"
)

func TestAValueIsOnlyGivenByReveal(t *testing.T) {
	const secret = "hunter2"
	entry := inspect.Entry{Key: "password", Value: inspect.NewValue(secret)}
	private := struct{ entry inspect.Entry }{entry}

	var out strings.Builder
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q"} {
		fmt.Fprintf(&out, verb+verb, entry, private)
	}
	slog.New(slog.NewTextHandler(&out, nil)).Info("read", "entry", entry)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("read", "entry", entry)
	if err := json.NewEncoder(&out).Encode(entry); err != nil {
		t.Fatal(err)
	}

	if strings.Contains(out.String(), secret) {
		t.Errorf("the value was written:\n%s", out.String())
	}
	if got := entry.Value.Reveal(); got != secret {
		t.Errorf("Reveal() = %q, want %q", got, secret)
	}
}
