package relationdata

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"jtop/internal/inspect"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/paint"
)

// value is one of a key's values, and the units that sent it. That of application data has none.
type value struct {
	text  inspect.Value
	units []string
}

// valuesByKey lists the distinct values of each key.
func valuesByKey(units []inspect.UnitData) map[string][]value {
	values := map[string][]value{}
	index := map[[2]string]int{}
	for _, unit := range units {
		for _, entry := range unit.Data {
			pair := [2]string{entry.Key, entry.Value.Reveal()}
			at, seen := index[pair]
			if !seen {
				at = len(values[entry.Key])
				index[pair] = at
				values[entry.Key] = append(values[entry.Key], value{text: entry.Value})
			}
			sent := &values[entry.Key][at]
			sent.units = append(sent.units, unit.Unit)
		}
	}
	return values
}

// revealed writes values in full, each under the units that sent it.
func revealed(values []value) []dialog.Paragraph {
	const most = 200
	var text []dialog.Paragraph
	for _, v := range values[:min(len(values), most)] {
		if len(v.units) > 0 {
			text = append(text, dialog.Paragraph{Text: paint.Muted.Of(nameUnits(v.units))})
		}
		text = append(text, paragraphs(v.text.Reveal())...)
	}
	if more := len(values) - most; more > 0 {
		text = append(text, dialog.Paragraph{Text: paint.Muted.Of(fmt.Sprintf("and %d more: see juju show-unit", more))})
	}
	return text
}

// paragraphs keeps each line's indent where it wraps.
func paragraphs(text string) []dialog.Paragraph {
	const mostIndent = 24
	if text == "" {
		return []dialog.Paragraph{dialog.Plain(`""`)}
	}
	var all []dialog.Paragraph
	for line := range strings.Lines(indentJSON(text)) {
		rest := strings.TrimLeft(line, " ")
		indent := paint.Gap(min(len(line)-len(rest), mostIndent))
		all = append(all, dialog.Paragraph{Lead: indent, Text: paint.Plain.Of(rest)})
	}
	return all
}

// indentJSON spreads a long line of JSON over several, and leaves any other text as it is.
func indentJSON(text string) string {
	const short = 60
	var indented bytes.Buffer
	if len(text) <= short || json.Indent(&indented, []byte(text), "", "  ") != nil {
		return text
	}
	return indented.String()
}
