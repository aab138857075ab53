package report

import (
	"fmt"
	"strings"

	"jtop/model"
	"jtop/themes"
)

// writeModelsText writes the table of a report on several models.
func (d *Document) writeModelsText(w *strings.Builder, symbols *strings.Replacer) {
	if len(d.Models) == 0 {
		return
	}
	writeTable(w, "MODEL\tSTATE\tUNITS\tFOR\tWORST PROBLEM", d.Models, func(m Document) []string {
		return []string{m.shownName(), string(m.standing()), m.readyUnits(), symbols.Replace(m.illFor()), m.worst()}
	})
	if len(d.Notices) > 0 {
		fmt.Fprintln(w)
	}
}

func (d *Document) writeModelsMarkdown(w *strings.Builder) {
	if len(d.Models) == 0 {
		return
	}
	fmt.Fprint(w, "\n| Model | State | Units | For | Worst problem |\n|---|---|---|---|---|\n")
	for _, m := range d.Models {
		fmt.Fprintf(w, "| %s | %s | %s | %s | %s |\n",
			escape(m.shownName()), m.standing(), m.readyUnits(), m.illFor(), escape(m.worst()))
	}
}

// shownProblems has a problem that several models share once, for the first of them. JSON has it for each.
func (d *Document) shownProblems() []Problem {
	var shown []Problem
	shownAt := map[int]int{}
	for _, p := range d.Problems {
		at, isShown := shownAt[p.shared]
		if isShown && shown[at].Model != p.Model {
			shown[at].elsewhere = append(shown[at].elsewhere, p)
			continue
		}
		if !isShown && p.shared != 0 {
			shownAt[p.shared] = len(shown)
		}
		shown = append(shown, p)
	}
	return shown
}

// alsoIn has a line for each other model that a shown problem stands for.
func (p *Problem) alsoIn() []string {
	if len(p.elsewhere) == 0 {
		return nil
	}
	var lines []string
	shown, rest := listed(p.elsewhere)
	for _, other := range shown {
		lines = append(lines, Join(other.Model, other.extent, other.lasted()))
	}
	if rest != "" {
		lines = append(lines, rest)
	}
	return append(lines, "For the commands in one of those: jtop status -m "+model.Quote(shown[0].Model))
}

// unreadModels are those that a controller's problem keeps from being read.
func (p *Problem) unreadModels() []string {
	if p.Model != "" {
		return nil
	}
	return p.Models
}

func (o *Offer) describe() string {
	if o == nil {
		return ""
	}
	return o.Model + " " + themes.GlyphArrow + " " + o.words
}
