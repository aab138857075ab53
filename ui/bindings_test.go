package ui

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"jtop/ui/internal/keymap"
)

const keyPageIntro = `# Keys

<!-- Generated from the screen's bindings by: go test ./ui -update -->

The screen offers the keys that apply to the selected row, and ` + "`?`" + ` lists them all. While you type a filter
or a search, letters are only text. The Replay keys exist only in ` + "`jtop replay`" + `.
[Reading the screen](screen.md) says what they act on.
`

func TestKeyPageIsFresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, nil, Options{Source: &fakePlayer{fakeSource: newFakeSource(healthyModel())}})
		var page strings.Builder
		page.WriteString(keyPageIntro)
		listed := keymap.Listed(s.root.(*app).everyBinding())
		for i, b := range listed {
			if i == 0 || b.Section != listed[i-1].Section {
				fmt.Fprintf(&page, "\n## %s\n\n| Keys | Does |\n|---|---|\n", b.Section)
			}
			fmt.Fprintf(&page, "| `%s` | %s |\n", strings.ReplaceAll(b.LongLabel(), " ", "` `"), b.Help)
		}
		checkGolden(t, "../docs/keys.md", page.String())
	})
}

// A recording's keys are meant to come first: there, space pauses.
func TestNoBindingHidesAnother(t *testing.T) {
	all := append(scenes(), scene{name: "search", model: troubledModel, keys: "l /"})
	for digit := range 9 { // so that a new view is checked too
		all = append(all, scene{name: "view", model: troubledModel, keys: fmt.Sprint(digit + 1)})
	}
	for _, sc := range all {
		inBubble(t, sc.name, func(t *testing.T) {
			bindings := sc.show(t, sc.model()).root.(*app).activeBindings()
			for i, b := range bindings {
				for key := range strings.FieldsSeq(b.Keys) {
					if first, hidden := keymap.Lookup(bindings[:i], key); hidden && first.Section != keymap.Replay {
						t.Errorf("%s is bound to both %q and %q", key, first.Help, b.Help)
					}
				}
			}
		})
	}
}
