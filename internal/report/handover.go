package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
	"jtop/themes"
)

// A terminal takes 100,000 bytes of OSC 52 or more, which is 74,994 before base64. Some room is left for the
// timeline's own heading and remarks.
const (
	handOverRoom = 60_000
	problemsRoom = 40_000
)

// HandOver is a whole model, for whoever takes it over.
type HandOver struct {
	Engine *diagnose.Engine
	// Progress may be nil.
	Progress *progress.Tracker
	// Now is the user's time, in whose zone all times are given.
	Now time.Time

	// These are for a bundle. Joined, if set, is one of the engine's problems with what the logs say of it, or nil.
	// Logged are the lasting problems that only the logs show, and Passed the failures in them that are over.
	Joined         func(*diagnose.Problem) *diagnose.Description
	Logged, Passed []diagnose.Description
}

// Markdown writes the hand-over, and reports whether all of it fitted the room of a clipboard.
func (h HandOver) Markdown() (text string, whole bool) {
	var w strings.Builder
	h.writeHeading(&w)
	problemsFit := h.writeProblems(&w)
	h.writePassed(&w)
	progressOf(h.Progress.Summary(h.Engine)).writeMarkdown(&w)
	timeline := timelineOf(h.Engine.Snapshot(), h.Progress.WatchedSince(h.Engine))
	timelineFits := timeline.writeMarkdown(&w, h.zone(), handOverRoom-w.Len())
	return w.String(), problemsFit && timelineFits
}

// zone is the user's, named by its offset, since a name such as IST means several.
func (h HandOver) zone() *time.Location {
	_, offset := h.Now.Zone()
	if offset == 0 {
		return time.UTC
	}
	return time.FixedZone("UTC"+h.Now.Format("-07:00"), offset)
}

func (h HandOver) writeHeading(w *strings.Builder) {
	const mostNotes = 5
	en := h.Engine
	meta := &en.Snapshot().Meta
	fmt.Fprintf(w, "# Hand-over: %s\n\n", escape(brief(cmp.Or(title(meta), "unknown model"))))
	if at := asOf(meta, en.Now()); at != nil {
		bullet(w, "As of", at.In(h.zone()).Format(zonedTime))
	}
	bullet(w, "Data", escape(brief(FreshnessOf(meta, en.Now()).String())))
	if !meta.NoStatus {
		bullet(w, "Totals", escape(Totals(en)))
	}
	bullet(w, "State", h.state())
	notes := notices(meta, en.Now())
	for _, note := range notes[:min(len(notes), mostNotes)] {
		bullet(w, "Note", escape(brief(note)))
	}
	if len(notes) > mostNotes {
		bullet(w, "Note", fmt.Sprintf("and %d more", len(notes)-mostNotes))
	}
}

func (h HandOver) state() string {
	switch meta := &h.Engine.Snapshot().Meta; {
	case meta.NoStatus:
		return "not known, since there is no status"
	case isStale(meta):
		return "not known now; what follows is as last seen"
	case h.Engine.Settled() && h.Progress.History(h.Engine).UnderWay():
		return "settling: all is ready, but has not been for long"
	case h.Engine.Settled():
		return "settled"
	}
	return "not settled"
}

// writeProblems describes only those that there is room for.
func (h HandOver) writeProblems(w *strings.Builder) (whole bool) {
	fmt.Fprint(w, "\n## Open problems\n")
	count := h.Engine.ProblemCount() + len(h.Logged)
	if count == 0 {
		fmt.Fprint(w, "\nNone is known.\n")
	}
	inEngine, logged := 0, h.Logged
	for written := range count {
		var next diagnose.Description
		if inEngine == h.Engine.ProblemCount() || isWorse(logged, h.Engine.ProblemAt(inEngine)) {
			next, logged = logged[0], logged[1:]
		} else {
			next = h.describe(h.Engine.ProblemAt(inEngine))
			inEngine++
		}
		text := briefProblem(problemOf(next))
		if w.Len()+len(text) > problemsRoom {
			fmt.Fprintf(w, "\nLeft out for want of room: %s, none worse than these. "+
				"`jtop status --format markdown` has them all.\n", diagnose.Count(count-written, "more problem"))
			return false
		}
		w.WriteString(text)
	}
	return true
}

func isWorse(logged []diagnose.Description, than *diagnose.Problem) bool {
	return len(logged) > 0 && logged[0].Severity > than.Severity()
}

func (h HandOver) describe(p *diagnose.Problem) diagnose.Description {
	if h.Joined != nil {
		if joined := h.Joined(p); joined != nil {
			return *joined
		}
	}
	return h.Engine.Describe(p)
}

// briefProblem is the cause and the commands of a problem, with a little of its evidence.
func briefProblem(p Problem) string {
	const mostEvidence = 3
	var w strings.Builder
	fmt.Fprintf(&w, "\n### %s\n\n", escape(brief(p.Title)))
	bullet(&w, "Severity", Join(p.Severity, code(p.Signature), p.lasted()))
	bullet(&w, "Where", escape(brief(p.extent)))
	if len(p.Entities) > 1 {
		bullet(&w, "Entities", codeList(p.Entities))
	}
	bullet(&w, "Why", escape(p.Why))
	bullet(&w, "Fix", escape(p.Fix))
	evidence := p.shownEvidence()
	evidence = evidence[:min(len(evidence), mostEvidence)]
	for i := range evidence {
		evidence[i] = ansi.Truncate(evidence[i], 2*detailCells, themes.GlyphCut)
	}
	block(&w, "Evidence", "text", evidence)
	block(&w, "Holds up", "text", p.chain())
	block(&w, "Commands", "sh", p.Commands)
	return w.String()
}

func (h HandOver) writePassed(w *strings.Builder) {
	const most = 10
	if len(h.Passed) == 0 {
		return
	}
	fmt.Fprint(w, "\n## Failures in the logs that have passed\n\n")
	for _, d := range h.Passed[:min(len(h.Passed), most)] {
		fmt.Fprintf(w, "- %s\n", escape(brief(d.Summary)))
	}
	if len(h.Passed) > most {
		fmt.Fprintf(w, "- and %d more\n", len(h.Passed)-most)
	}
}
