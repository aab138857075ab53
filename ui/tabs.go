package ui

import (
	"fmt"
	"slices"
	"strings"

	"jtop/ui/internal/paint"
)

// tabs names the views, and says what narrows them.
func (a *app) tabs() paint.Line {
	names := [viewCount]string{either(a.onKubernetes(), "Pods", "Machines"), "Apps", "Problems", "Events"}
	if len(a.meta().Steps) > 0 {
		names[machinesView] = "Bootstrap"
	}
	var line paint.Line
	for i, name := range names {
		view, from, digit := viewID(i), a.painter.Width(line...), fmt.Sprint(i+1)
		switch {
		case view == a.view && a.options.ASCII:
			line = append(line, (paint.Accent | paint.Badge | paint.Bold).Of("["+digit+" "+name+"]"))
		case view == a.view:
			line = append(line, (paint.Accent | paint.Badge | paint.Bold).Of(" "+digit+" "+name+" "))
		default:
			line = append(line, paint.Accent.Of(" "+digit+" "), paint.Muted.Of(either(a.width < 48, "", name+" ")))
		}
		a.drawn.add(a.drawn.bodyTop, from, a.painter.Width(line...), func() { a.showView(view) })
		line = append(line, paint.Gap(either(a.width < 48, 0, 1)))
	}
	var states []string
	if len(a.marks) > 0 {
		states = append(states, fmt.Sprintf("%d marked", len(a.marks)))
	}
	if a.filter.ProblemsOnly {
		states = append(states, "problems only")
	}
	if a.filter.Text != "" {
		states = append(states, "/"+a.filter.Text)
		if a.view != eventsView {
			states = append(states, fmt.Sprintf("%d found", a.table().tree.Matched()))
		}
	}
	right := paint.Line{paint.Accent.Of(strings.Join(states, " · "))}
	if len(states) == 0 && a.width >= 70 {
		right = a.hintLine(a.hints(byTabs), 0, a.width-a.painter.Width(line...)-1)
	}
	return slices.Concat(line, paint.Line{paint.Plain.Fill(" ")}, right, paint.Line{paint.Gap(1)})
}
