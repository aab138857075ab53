package report

import (
	"fmt"
	"strings"
)

// Rule says why a problem has its signature, or its cause. It is a catalog.Reason.
type Rule struct {
	Signature string   `json:"signature"`
	Rule      string   `json:"rule"`
	Tier      string   `json:"tier"`
	Words     []string `json:"words"`
	Facts     []string `json:"facts"`
}

// ShowRules has every problem say which rules gave it.
func (d *Document) ShowRules() {
	for _, problems := range [][]Problem{d.Problems, d.Recovered} {
		for i := range problems {
			problems[i].Rules = nil
			for _, match := range problems[i].matches {
				problems[i].Rules = append(problems[i].Rules, Rule(match.Reason()))
			}
		}
	}
	for i := range d.Models {
		d.Models[i].ShowRules()
	}
}

func (p *Problem) ruleLines() []string {
	var lines []string
	for _, r := range p.Rules {
		lines = append(lines, r.Signature+": "+r.origin())
		for _, words := range r.Words {
			lines = append(lines, "  matched: "+words)
		}
		for _, fact := range r.Facts {
			lines = append(lines, "  "+fact)
		}
	}
	return lines
}

func (r Rule) origin() string {
	switch {
	case r.Rule != "":
		return fmt.Sprintf("%s, tier %s", r.Rule, r.Tier)
	case strings.HasPrefix(r.Signature, "unknown-"):
		return "no rule matched"
	}
	return "from the model's relations"
}
