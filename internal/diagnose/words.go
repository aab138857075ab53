package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"jtop/model"
)

// Name is an entity's id as it reads in a sentence, where a machine's bare number would not.
func Name(key model.Key) string {
	if key.Kind == model.Machine || key.Kind == model.Model {
		return string(key.Kind) + " " + key.ID
	}
	return key.ID
}

// AppOf returns the application of a unit's name.
func AppOf(unit string) string {
	app, _, _ := strings.Cut(unit, "/")
	return app
}

// FirstFew writes "a, b" or "a, b and 3 more".
func FirstFew(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// Count writes "1 unit" or "3 units".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// CountKind is Count for entities of a kind.
func CountKind(n int, kind model.Kind) string { return Count(n, noun(kind)) }

// listOf writes "a", "a or b" or "a, b or c", with a conjunction such as "or". It counts those past the sixth.
func listOf(items []string, conjunction string) string {
	const most = 6
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(s string) bool { return s == "" }), " ")
}

func withFullStop(text string) string { return strings.TrimSuffix(text, ".") + "." }

// excerpt cuts remote text to a width, to stand in a sentence.
func excerpt(text string, cells int) string {
	return ansi.Truncate(strings.Join(strings.Fields(text), " "), cells, "…")
}

func noun(kind model.Kind) string {
	switch kind {
	case model.PVC:
		return "claim"
	case model.SAAS:
		return "remote application"
	case model.Storage:
		return "storage instance"
	}
	return string(kind)
}
