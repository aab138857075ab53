package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jtop/model"
)

// writeLine sums a report up for a status bar or a check. The first word is the standing of the worst model.
func (d *Document) writeLine(w *strings.Builder) {
	worst := slices.MinFunc(d.eachModel(), func(a, b Document) int {
		return a.standing().place() - b.standing().place()
	})
	words := worst.worst()
	if illFor := worst.illFor(); illFor != "" {
		words = Join(words, "ill for "+illFor)
	}
	subject := worst.lineName()
	switch {
	case len(d.Models) > 0:
		subject = countStandings(d.Models)
		if words != "" {
			words = worst.shownName() + ": " + words
		}
	case d.whyUnread() == "":
		subject = Join(subject, d.totals)
	}
	fmt.Fprintf(w, "%s %s\n", strings.ToUpper(string(worst.standing())), Join(subject, words, d.caveat()))
}

func (d *Document) lineName() string {
	controller, name := d.Model.labels()
	if controller != "" && d.Model.Name != "" {
		return controller + ":" + name
	}
	return cmp.Or(name, d.shownName())
}

// caveat says that the data is not that of a real controller now.
func (d *Document) caveat() string {
	if source := model.Origin(d.Source); source == model.FromFile || source == model.FromRecording {
		return d.Freshness
	}
	for _, m := range d.eachModel() {
		if m.Model != nil && m.Model.Simulated {
			return "simulated"
		}
	}
	return ""
}
