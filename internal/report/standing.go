package report

import (
	"cmp"
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/themes"
)

// standing is how one model is, in a word.
type standing string

const (
	standingError   standing = "error"
	standingUnknown standing = "unknown"
	standingWarning standing = "warning"
	standingBusy    standing = "busy"
	standingOK      standing = "ok"
)

func standingsWorstFirst() []standing {
	return []standing{standingError, standingUnknown, standingWarning, standingBusy, standingOK}
}

func (s standing) place() int { return slices.Index(standingsWorstFirst(), s) }

// standing is that of a report on one model. It is ok only if all of the model is known.
func (d *Document) standing() standing {
	switch {
	case d.count(diagnose.Error) > 0:
		return standingError
	case d.whyUnread() != "":
		return standingUnknown
	case d.count(diagnose.Warning) > 0:
		return standingWarning
	case len(d.Problems) > 0 || slices.ContainsFunc(d.Entities, Entity.isUnready):
		return standingBusy
	}
	return standingOK
}

func (e Entity) isUnready() bool { return e.Health != diagnose.OK.String() }

// whyUnread says why a report on one model may lack problems. It is "" if all of the model was read.
func (d *Document) whyUnread() string {
	switch {
	case d.trouble != "":
		return d.trouble
	case d.Stale:
		return "the data is not live"
	case d.Settled == nil:
		return "no status"
	}
	return ""
}

func (d *Document) count(severity diagnose.Severity) (n int) {
	for i := range d.Problems {
		if d.Problems[i].Severity == severity.String() {
			n++
		}
	}
	return n
}

// eachModel returns the report on each model, which for one model is the document itself.
func (d *Document) eachModel() []Document {
	if len(d.Models) > 0 {
		return d.Models
	}
	return []Document{*d}
}

// CountProblems counts those of the models that are at least as bad as a severity. A controller's is not among them.
func (d *Document) CountProblems(least diagnose.Severity) (n int) {
	for _, m := range d.eachModel() {
		for severity := least; severity <= diagnose.Error; severity++ {
			n += m.count(severity)
		}
	}
	return n
}

// Unread has a line for each reason why models were not wholly read, which names them if there are several.
func (d *Document) Unread() []string {
	if len(d.Models) == 0 && d.whyUnread() != "" {
		return []string{d.whyUnread()}
	}
	return byRemark(d.Models, func(m *Document) []string { return []string{m.whyUnread()} })
}

// byRemark has a line for each remark that is not empty, after the models that it is made of.
func byRemark(models []Document, remarksOn func(*Document) []string) []string {
	var remarks []string
	named := map[string][]string{}
	for i := range models {
		for _, remark := range remarksOn(&models[i]) {
			if remark != "" && named[remark] == nil {
				remarks = append(remarks, remark)
			}
			named[remark] = append(named[remark], models[i].shownName())
		}
	}
	const mostNamed = 3
	lines := make([]string, len(remarks))
	for i, remark := range remarks {
		lines[i] = diagnose.FirstFew(named[remark], mostNamed) + ": " + remark
	}
	return lines
}

// countStandings sums several models up, as in "28/31 ok · 2 error · 1 unknown".
func countStandings(models []Document) string {
	counts := map[standing]int{}
	for i := range models {
		counts[models[i].standing()]++
	}
	parts := []string{fmt.Sprintf("%d/%d models ok", counts[standingOK], len(models))}
	for _, s := range standingsWorstFirst() {
		if counts[s] > 0 && s != standingOK {
			parts = append(parts, fmt.Sprint(counts[s], " ", s.ofSeveral()))
		}
	}
	return Join(parts...)
}

// ofSeveral words a standing after a number of models.
func (s standing) ofSeveral() string {
	if s == standingError || s == standingWarning {
		return "with " + string(s) + "s"
	}
	return string(s)
}

// worst is a model's worst problem in a few words, with whatever keeps the model from being read.
func (d *Document) worst() string {
	if len(d.Problems) == 0 {
		return d.whyUnread()
	}
	p := &d.Problems[0]
	words := Join(p.Title, p.extent)
	if p.Offer != nil {
		words += " " + themes.GlyphArrow + " " + p.Offer.Model
	}
	var rest string
	if len(d.Problems) > 1 {
		rest = diagnose.Count(len(d.Problems)-1, "more problem")
	}
	if d.standing() == standingUnknown {
		return Join(d.whyUnread(), words, rest)
	}
	return Join(words, rest, d.whyUnread())
}

// illFor is the age of a model's oldest problem.
func (d *Document) illFor() string {
	dated := slices.DeleteFunc(slices.Clone(d.Problems), func(p Problem) bool { return p.Seconds == nil })
	if len(dated) == 0 {
		return ""
	}
	return slices.MaxFunc(dated, func(a, b Problem) int { return cmp.Compare(*a.Seconds, *b.Seconds) }).text
}

// readyUnits is "12/31", or a dash if that is not known to hold now.
func (d *Document) readyUnits() string {
	if d.whyUnread() != "" {
		return "-"
	}
	units := d.tallies[model.Unit]
	return fmt.Sprintf("%d/%d", units.OK, units.Total)
}
