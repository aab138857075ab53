package header

import (
	"fmt"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/monitor/fleet"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// Fleet is the header over the list of models. Each model counts once, and by its health only if that holds now.
type Fleet struct {
	// Saved is true of a bundle's models.
	Saved bool

	controllers, outages                  int
	models, well, failed, warned, unknown int
	complete, simulated                   bool
}

// FleetOf counts a verdict's models.
func FleetOf(v *fleet.Verdict) Fleet {
	h := Fleet{controllers: len(v.Controllers), outages: len(v.Outages), complete: v.Complete}
	for i := range v.Models {
		m := &v.Models[i]
		h.Saved = h.Saved || m.Meta.Origin == model.FromFile
		h.simulated = h.simulated || m.Meta.Simulated
		if m.Unknown {
			continue
		}
		h.models++
		switch {
		case !m.IsCurrent():
			h.unknown++
		case m.Well():
			h.well++
		case m.Health == diagnose.Failed:
			h.failed++
		case m.Health > diagnose.Progress:
			h.warned++
		}
	}
	return h
}

// Draw draws the header's two lines.
func (h Fleet) Draw(c paint.Canvas) []paint.Line {
	parts := []part{left(0, paint.Bold.Of("all models"))}
	if h.controllers > 0 && !h.Saved {
		parts = append(parts, left(2, paint.Muted.Of(diagnose.Count(h.controllers, "controller"))))
	}
	if h.simulated {
		parts = append(parts, right(1, paint.Blocked.Of("simulated")))
	}
	identity := spread(c, logo(), append(parts, right(0, h.freshness().span())))

	well := paint.Line{paint.Muted.Of("well ")}
	if c.Width >= 60 {
		well = append(well, bar(paint.OK, float64(h.well)/float64(max(h.models, 1)), min(c.Width/10, 20))...)
		well = append(well, paint.Gap(1))
	}
	parts = []part{left(1, append(well, paint.Plain.Of(fmt.Sprintf("%d/%d", h.well, h.models)))...)}
	for i, v := range h.verdicts() {
		parts = append(parts, right(2*i, v.span()))
	}
	return []paint.Line{identity, spread(c, paint.Line{paint.Gap(1)}, parts)}
}

// freshness is live only if every model's reading is.
func (h Fleet) freshness() verdict {
	underWay, doubtful := look.Health(diagnose.Progress), look.Health(diagnose.Stuck)
	switch {
	case h.Saved:
		return verdict{look: underWay, text: "saved"}
	case !h.complete:
		return verdict{look: underWay, text: "reading"}
	case h.unknown > 0:
		return verdict{doubtful, paint.Bold, diagnose.Count(h.unknown, "model") + " unknown"}
	case h.outages > 0:
		return verdict{doubtful, paint.Bold, "some models unknown"}
	case h.models == 0:
		return verdict{look: look.Neutral(), text: "no models"}
	}
	return verdict{look: look.Health(diagnose.OK), text: string(model.Live)}
}

func (h Fleet) verdicts() []verdict {
	var verdicts []verdict
	add := func(count int, health diagnose.Health, text string) {
		if count > 0 {
			verdicts = append(verdicts, verdict{look.Health(health), paint.Bold, text})
		}
	}
	add(h.failed, diagnose.Failed, fmt.Sprint(h.failed, " failed"))
	add(h.outages, diagnose.Failed, diagnose.Count(h.outages, "controller"))
	add(h.warned, diagnose.Stuck, fmt.Sprint(h.warned, " blocked or stuck"))
	return verdicts
}

// Title is the terminal's title.
func (h Fleet) Title() string {
	words := []string{"jtop"}
	if text := h.freshness().text; text != string(model.Live) {
		words = append(words, text)
	}
	for _, v := range h.verdicts() {
		words = append(words, v.text)
	}
	return themes.ASCII(strings.Join(append(words, fmt.Sprintf("%d/%d models well", h.well, h.models)), " | "))
}
