package table

import (
	"cmp"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
)

// beyond says what is out of sight: other problems before mere rows, since one problem's rows can fill the screen.
func (t *Table) beyond() string {
	more := t.window.Beyond()
	if more == "" || t.kind == problems || t.filter.Text != "" {
		return more
	}
	var inSight []*diagnose.Problem
	for _, row := range t.window.Visible() {
		if p := t.model.Engine.Verdict(row.Key).Problem; p != nil && !slices.Contains(inSight, p) {
			inSight = append(inSight, p)
		}
	}
	if others := t.model.Engine.ProblemCount() - len(inSight); others > 0 {
		return "+" + diagnose.Count(others, "problem")
	}
	return more
}

func (t *Table) whyEmpty() string {
	freshness := t.model.Freshness()
	switch {
	case t.showsSteps():
		return ""
	case t.model.Empty() && freshness.State == model.Connecting:
		return report.Join("Connecting…", freshness.Detail)
	case t.model.Empty() && t.model.Meta().Link.State == model.Bootstrapping:
		return cmp.Or(freshness.Detail, "Waiting for the controller's API.")
	case t.list.tree.Len() == 0:
		return t.whatIsMissing()
	case t.filter.Text != "":
		return "Nothing here matches the filter. Press esc to clear it."
	}
	return "Nothing here is in trouble. Press f to show everything."
}

func (t *Table) whatIsMissing() string {
	switch {
	case t.kind == problems && t.model.Outdated(model.Unit):
		return "No problems were known when the data stopped."
	case t.kind == problems && t.model.Logged.Count() > 0:
		return "Only the logs show problems. Press 0 for them."
	case t.kind == problems && t.model.Meta().NoStatus:
		return "The logs show no problem that lasts. With no status, jtop cannot say that all is well."
	case t.kind == problems:
		return "No problems."
	case t.kind == apps:
		return "No applications."
	case t.model.Meta().NamespaceOnly():
		return "No pods, services or claims."
	case t.model.OnKubernetes():
		return "No pods are in view. Press 2 for the applications, or i for what jtop cannot see."
	case t.trees.Apps.Len() > 0:
		return "No machines. Press 2 for the applications."
	}
	return "No machines."
}
