package facts

import (
	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/paint"
)

// Caveats lists all that limits what the screen shows or can do, the gravest first.
func (m *Model) Caveats() []paint.Span {
	var caveats []paint.Span
	meta := m.Meta()
	if caveat := m.linkCaveat(); caveat.Text != "" {
		caveats = append(caveats, caveat)
	}
	if n := m.Logged.Count(); n > 0 {
		text := "The logs show " + diagnose.Count(n, "problem") + " that no status does: press 0"
		caveats = append(caveats, paint.Stuck.Of(text))
	}
	besideJuju := !meta.NamespaceOnly() && meta.Link.State != model.Gone
	if besideJuju && m.Outdated(model.Pod) {
		cluster := report.FreshnessOfLink(meta.Cluster, m.Engine.Now())
		caveats = append(caveats, paint.Stuck.Of("Kubernetes data is "+cluster.String()))
	}
	for _, notice := range meta.Notices {
		caveats = append(caveats, paint.Blocked.Of(notice))
	}
	if m.ReadOnly() {
		caveats = append(caveats, paint.Muted.Of("Actions are off: "+meta.ActionsOff))
	}
	return caveats
}

func (m *Model) linkCaveat() paint.Span {
	meta, detail := m.Meta(), m.Freshness().Detail
	if m.Bundled { // a collector's file names are long, and the model's details have them
		unnamed := *meta
		unnamed.File = ""
		detail = report.FreshnessOf(&unnamed, m.Engine.Now()).Detail
	}
	switch state := meta.Link.State; {
	case meta.Origin == model.FromRecording && state == model.Live:
		return paint.Span{}
	case meta.Origin == model.FromRecording:
		return paint.Stuck.Of(detail)
	case meta.NoStatus:
		return paint.Blocked.Of(report.Join("No status: rows are units named in logs", detail))
	case meta.Origin == model.FromFile:
		return paint.Muted.Of(report.Join("Saved status", detail, "actions are off"))
	case state == model.Stale:
		return paint.Stuck.Of(report.Join("Last known status", detail, "actions are off"))
	case state == model.Gone:
		return paint.Failed.Of(report.Join("Last known status", detail))
	case state == model.Live && detail != "":
		return paint.Stuck.Of(detail + ": lost agents may not show yet")
	case m.Empty() || m.Bootstrapping():
		return paint.Span{} // the empty list or the steps say it
	}
	return paint.Progress.Of(detail)
}
