package charmactions

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"jtop/internal/action"
	"jtop/internal/inspect"
	"jtop/internal/monitor"
	"jtop/internal/printable"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/act"
	"jtop/ui/internal/form"
)

// leader is the answer that leaves it to Juju to find the unit.
const leader = "leader"

// ask opens an action's form: the unit, and then each parameter.
func (p *Page) ask(chosen item) {
	c := p.config
	questions := []form.Question{p.unitQuestion()}
	for _, parameter := range chosen.Parameters {
		questions = append(questions, question(parameter))
	}
	var asking *form.Form
	asking = form.New(form.Config{
		Model: c.Model, Pages: c.Pages, Title: "Run " + chosen.Name + " on " + c.App, About: chosen.Description,
		Questions: questions, First: min(1, len(chosen.Parameters)),
		Submit: func(answers []string) error { return p.offer(chosen.Action, answers, asking) },
		Accepted: func() {
			c.Pages.Close(p)
			c.Accepted()
		},
	})
	c.Pages.Open(asking)
}

func (p *Page) offer(chosen inspect.Action, answers []string, asking *form.Form) error {
	typed := map[string]string{}
	for i, parameter := range chosen.Parameters {
		typed[parameter.Name] = answers[i+1]
	}
	params, err := action.ActionParams(chosen, typed)
	if err != nil {
		return err
	}
	p.config.Offer(act.Offer{
		Verb: action.RunAction, Subjects: []model.Key{p.subject(answers[0])}, Params: params,
		Sent: func(sent *monitor.Outcome) {
			asking.Await(sent)
			p.config.Sent(sent)
		},
	})
	return nil
}

func (p *Page) subject(answer string) model.Key {
	if answer = strings.TrimSpace(answer); answer != leader && answer != p.config.App+"/"+leader {
		return model.Key{Kind: model.Unit, ID: answer}
	}
	return model.Key{Kind: model.Application, ID: p.config.App}
}

func (p *Page) unitQuestion() form.Question {
	c := p.config
	return form.Question{
		Name: "Run on", Facts: "the leader, or a unit", Start: cmp.Or(c.Unit, leader),
		Choices: append([]string{leader}, c.Units...),
		Check: func(answer string) error {
			if e := c.Model.Entity(p.subject(answer)); e == nil || e.App != c.App {
				return fmt.Errorf("%s has no such unit", c.App)
			}
			return nil
		},
	}
}

func question(p inspect.Parameter) form.Question {
	q := form.Question{
		Name: p.Name, Facts: factsOf(p), Description: p.Description, Choices: p.Choices,
		Lines:  p.Type != "integer" && p.Type != "number",
		Check:  func(text string) error { return action.CheckParameter(p, text) },
		Secret: func(text string) bool { return action.IsSecretParameter(p, text) },
	}
	if p.Type == "boolean" && len(p.Choices) == 0 {
		q.Choices = []string{"true", "false"}
	}
	return q
}

func factsOf(p inspect.Parameter) string {
	need := "optional"
	if p.Required {
		need = "required"
	}
	var fallback string
	switch text := p.Default.Reveal(); {
	case !p.HasDefault || text == "":
	case action.IsSecretParameter(p, text):
		fallback = "default " + inspect.Hidden
	default:
		fallback = "default " + printable.Line(text)
	}
	return report.Join(p.Type, need, bound("at least ", p.Minimum), bound("at most ", p.Maximum), fallback)
}

func bound(words string, limit *float64) string {
	if limit == nil {
		return ""
	}
	return words + strconv.FormatFloat(*limit, 'f', -1, 64)
}
