package ui

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/query"
)

// picker chooses the model to watch.
type picker struct {
	field
	stopListing func()
	listing     bool
	all, shown  []model.Summary
	// chosen is the full name under the cursor, so that the cursor keeps its model while the list fills in.
	chosen         string
	offset, height int

	// opening is the session that is on its way, if any, and trouble is why the last one did not come.
	opening *session
	trouble string
}

func (*picker) mode() mode { return inPicker }

func (p *picker) pageSize() int { return max(p.height-1, 1) }

func (p *picker) close() {
	p.stopListing()
	if p.opening != nil {
		p.opening.stop()
	}
}

func (p *picker) cursor() int {
	return max(slices.IndexFunc(p.shown, func(s model.Summary) bool { return nameOf(s) == p.chosen }), 0)
}

// nameOf also names a controller that could not list its models.
func nameOf(s model.Summary) string { return cmp.Or(s.FullName(), s.Controller+":") }

func (p *picker) move(n int) {
	if len(p.shown) > 0 {
		p.chosen = nameOf(p.shown[min(max(p.cursor()+n, 0), len(p.shown)-1)])
	}
}

func (p *picker) narrow() {
	q := query.Parse(p.text)
	if p.shown = p.all; len(q) == 0 {
		return
	}
	names := make([]string, len(p.all))
	for i, s := range p.all {
		names[i] = query.Fold(model.Clean(nameOf(s)))
	}
	p.shown = nil
	for _, i := range q.Rank(names) {
		if q.Matches(names[i], "") {
			p.shown = append(p.shown, p.all[i])
		}
	}
}

// listResult is the list of models so far. The last has no more set.
type listResult struct {
	picker *picker
	models []model.Summary
	more   tea.Cmd
}

func (a *app) openPicker() tea.Cmd {
	s, models := a.session, a.options.Models
	if models == nil {
		a.say("There are no other models to switch to from here.")
		return nil
	}
	ctx, stop := context.WithCancel(s.watching)
	p := &picker{stopListing: stop, listing: true, chosen: s.meta().FullName()}
	p.field = field{label: ":", changed: func(string) {
		p.narrow()
		p.move(-toEnd)
	}}
	s.open(p)

	lists := make(chan []model.Summary)
	var await tea.Cmd
	await = s.background(func() result {
		list, more := <-lists
		return listResult{p, list, either(more, await, nil)}
	})
	return tea.Batch(await, s.background(func() result {
		defer close(lists)
		models.List(ctx, func(list []model.Summary) {
			select {
			case lists <- slices.Clone(list):
			case <-ctx.Done():
			}
		})
		return nil
	}))
}

func (r listResult) apply(*app) tea.Cmd {
	if r.picker.listing = r.more != nil; r.picker.listing {
		r.picker.all = r.models
		r.picker.narrow()
	}
	return r.more
}

func (a *app) leavePicker() tea.Cmd {
	if a.source == nil {
		return a.quit(nil)
	}
	a.closeOverlay()
	return nil
}

// openResult is not tied to a session: even when it comes too late, its Source has to be closed.
type openResult struct {
	picker *picker
	next   *session
	source Source
	err    error
}

func (a *app) openPicked() tea.Cmd {
	p := a.top().(*picker)
	// A model that is not listed can still be named in full.
	name := p.text
	if len(p.shown) > 0 {
		name = p.shown[p.cursor()].FullName()
	}
	if name == "" {
		return nil
	}
	if p.opening != nil {
		p.opening.stop()
	}
	next := newSession(a.ctx, a.options, nil)
	p.opening, p.trouble = next, ""
	return func() tea.Msg {
		source, err := a.options.Models.Open(next.watching, name)
		if err != nil {
			return openResult{picker: p, next: next, err: err}
		}
		a.sources.adopt(source)
		return openResult{picker: p, next: next, source: source}
	}
}

func (r openResult) apply(a *app) tea.Cmd {
	if a.top() != r.picker || r.picker.opening != r.next {
		return a.closeSource(r.source)
	}
	if r.picker.opening = nil; r.err != nil {
		r.next.stop()
		r.picker.trouble = model.Clean(r.err.Error())
		return nil
	}
	r.next.source, r.next.picked = r.source, true
	return tea.Batch(a.switchTo(r.next), r.next.awaitSnapshot(nil))
}

func (p *picker) draw(a *app, height int) []paint.Line {
	state := either(p.listing, "asking the controllers…", diagnose.Count(len(p.all), "model"))
	lines := []paint.Line{
		paint.Rule(paint.Line{paint.Bold.Of("Models")}, paint.Muted.Of(either(p.opening != nil, "opening…", state))),
		append(p.line(), paint.Muted.Of(either(p.text == "", " type to narrow the list; up and down to choose", ""))),
	}
	if p.trouble != "" {
		lead := paint.Line{paint.Gap(1), healthLook(diagnose.Failed).mark()}
		lines = append(lines, a.clipped(a.painter.Paragraph(lead, paint.Failed.Of(p.trouble), a.width-1), height/2, "")...)
	}
	if len(p.shown) == 0 {
		if p.text != "" {
			return append(lines, a.remark("No listed model matches. Press enter to try this as a name.")...)
		}
		return append(lines, a.remark(either(p.listing, "", "No models were found. `jtop demo` needs none."))...)
	}
	nameWidth := len("MODEL")
	for _, s := range p.shown {
		nameWidth = max(nameWidth, len(nameOf(s)))
	}
	row := func(selected bool, name paint.Line, status paint.Span, rest ...paint.Span) paint.Line {
		line := slices.Concat(gutter(selected, false), a.painter.Fit(name, min(nameWidth+3, a.width*3/5)), paint.Line{paint.Gap(1)},
			a.painter.Fit(paint.Line{status}, len("unreachable ")), rest)
		return a.painter.Fit(line, a.width).With(either(selected, paint.Selected, 0))
	}
	if height-len(lines) >= 3 {
		const title = paint.Muted | paint.Bold
		lines = append(lines, row(false, paint.Line{title.Of("  MODEL")}, title.Of("STATUS"), title.Of("MACHINES  UNITS  CLOUD")))
	}
	cursor, q := p.cursor(), query.Parse(p.text)
	p.height = max(height-len(lines), 1)
	p.offset = max(min(p.offset, cursor, len(p.shown)-p.height), cursor-p.height+1, 0)
	for i, s := range p.shown[p.offset:min(p.offset+p.height, len(p.shown))] {
		sLook, status, rest := describeSummary(s)
		name := model.Clean(nameOf(s))
		a.drawn.add(a.drawn.bodyTop+len(lines), 0, a.width, func() { p.chosen = nameOf(s) })
		lines = append(lines, row(p.offset+i == cursor, append(paint.Line{sLook.mark()}, highlighted(name, q.Letters(name), paint.Plain)...),
			sLook.style.Of(model.Clean(status)), paint.Muted.Of(model.Clean(rest))))
	}
	return lines
}

func describeSummary(s model.Summary) (summaryLook look, status, rest string) {
	switch {
	case s.Trouble != "":
		return healthLook(diagnose.Stuck), "unknown", s.Trouble
	case s.Status == "":
		return look{"·", paint.Muted}, "", fmt.Sprintf("%17s%s", "", s.Cloud)
	}
	entity := model.Entity{Key: model.Key{Kind: model.Model}, Workload: model.Status{Value: s.Status}}
	return conditionLook(entity.Condition()), s.Status, fmt.Sprintf("%8d  %5d  %s", s.Machines, s.Units, s.Cloud)
}
