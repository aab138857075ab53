package prefilter

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"jtop/internal/fixture"
)

func TestWhatAPatternRequires(t *testing.T) {
	for source, want := range map[string][]branch{
		`Quota exceeded`:         {{{"quota exceeded"}}},
		`no hosts? found`:        {{{"no hosts found", "no host found"}}},
		`abc{0,2}d`:              {{{"ab"}}},
		`(?:a long option)?or\b`: {{{"a long optionor", "or"}}},
		`[a long class]+id`:      {{{"id"}}},
		`\bword`:                 {{{"word"}}},
		`\x4aab`:                 {{{"jab"}}},
		`\p{Greek}a`:             {{}},
		`(?s)one|two`:            {{{"one"}}, {{"two"}}},
		`no host|no room.*left`:  {{{"no host"}}, {{"no room"}, {"left"}}},
	} {
		if diff := cmp.Diff(want, branchesOf(source)); diff != "" {
			t.Errorf("%s: -want +got:\n%s", source, diff)
		}
	}
}

func TestATextWithoutTheLiteralsIsRuledOut(t *testing.T) {
	patterns := []*Pattern{New(`quota \d+ exceeded`), New(`\d`), New(`no host|no room`)}
	index := NewIndex(patterns)
	for text, want := range map[string][]int{
		"all is well":             {1},
		"quota 5":                 {1},
		"No room: QUOTA exceeded": {0, 1, 2},
	} {
		if got, _ := index.Candidates(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

// Random expressions cover the syntax that users' patterns may have and the built-in ones do not.
func TestNoMatchIsLost(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"ab", "Ba", "c", "é", "|", "|", "(", "(?:", "(?-i:", "(?i)", ")", ")", "?", "*", "+", "{2}", "[ab]", "[Cc]", "[^a]",
		"[|]", `\Qa|\E`, ".", "^", "$", `\b`,
	})
	texts := rapid.StringOf(rapid.SampledFrom([]rune("abcABCéÉ| ")))
	fixture.Property(t, func(t *rapid.T) {
		valid := rapid.SliceOfN(pieces, 1, 6).Filter(func(s []string) bool {
			_, err := Check(strings.Join(s, ""))
			return err == nil
		})
		p := New(strings.Join(valid.Draw(t, "pattern"), ""))
		index := NewIndex([]*Pattern{p})
		for _, text := range rapid.SliceOfN(texts, 20, 20).Draw(t, "texts") {
			want := p.Regexp().MatchString(text)
			candidates, _ := index.Candidates(text)
			if p.Matches(NewText(text)) != want || want && len(candidates) == 0 {
				t.Fatalf("%s on %q: the expression gives %t", p, text, want)
			}
		}
	})
}
