package ui

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"jtop/model"
)

// mostListed bounds each list on screen, so that a frame does not grow with the model.
const mostListed = 40

func listed(keys iter.Seq[model.Key]) string {
	var ids []string
	for key := range keys {
		if len(ids) == mostListed {
			return strings.Join(ids, ", ") + " and more"
		}
		ids = append(ids, key.ID)
	}
	return strings.Join(ids, ", ")
}

func statusText(status model.Status) string {
	return status.Value + either(status.Message != "", ": "+status.Message, "")
}

// sentence dresses an error's text for the screen. An id or a name at its start keeps its case, and a command at its
// end gets no full stop.
func sentence(text, name string) string {
	if first, _, _ := strings.Cut(text, " "); first != name && !strings.Contains(first, "/") {
		letter, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(letter)) + text[size:]
	}
	return strings.TrimSuffix(text, ".") + either(strings.Contains(text, ": juju "), "", ".")
}
