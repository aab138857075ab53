package redact_test

import (
	"strings"
	"testing"

	"jtop/internal/redact"
)

func TestKnownValuesAreHiddenInEverySpelling(t *testing.T) {
	for _, c := range []struct {
		text   string
		values []string
		want   string
	}{
		{`expected int, got "plum"`, []string{"plum"}, `expected int, got "#"`},
		{`got "say \"hi\"\n\x01"`, []string{"say \"hi\"\n\x01"}, `got "#"`},
		{`given {"a":"x\u003cy"}`, []string{"x<y"}, `given {"a":"#"}`},
		{`got plum.`, []string{" plum\n"}, `got #.`},
		{`plum tree and plum`, []string{"plum", "plum tree"}, `# and #`},
		{`a relation has "a"`, []string{"a"}, `# relation has "#"`},
		{`größe is ö`, []string{"ö"}, `größe is #`},
		{`no access`, []string{"", " "}, `no access`},
	} {
		want := strings.ReplaceAll(c.want, "#", redact.Marker)
		if got := redact.Values(c.text, c.values...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
