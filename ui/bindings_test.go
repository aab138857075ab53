package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestKeyPageIsFresh(t *testing.T) {
	var page strings.Builder
	page.WriteString(`# Keys

<!-- Generated from ui/bindings.go by: go test ./ui -update -->

The screen offers the keys that apply to the selected row, and ` + "`?`" + ` lists them all. While you type a filter or a search,
letters are only text. The Replay keys exist only in ` + "`jtop replay`" + `. [Reading the screen](screen.md) says what they act on.
`)
	var section string
	for _, b := range allBindings() {
		if b.help == "" {
			continue
		}
		if b.section != section {
			section = b.section
			fmt.Fprintf(&page, "\n## %s\n\n| Keys | Does |\n|---|---|\n", section)
		}
		fmt.Fprintf(&page, "| `%s` | %s |\n", strings.ReplaceAll(b.keyLabel(), " ", "` `"), b.help)
	}
	checkGolden(t, "../docs/keys.md", page.String())
}

func TestNoBindingHidesAnother(t *testing.T) {
	bindings := allBindings()
	for i, first := range bindings {
		for _, second := range bindings[i+1:] {
			shared := slices.IndexFunc(first.keys, func(key string) bool { return slices.Contains(second.keys, key) })
			if shared >= 0 && first.modes&second.modes != 0 && first.applies == nil {
				t.Errorf("%s is bound to both %q and %q", first.keys[shared], first.help, second.help)
			}
		}
	}
}
