package header

import (
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
	"jtop/internal/report"
	"jtop/ui/internal/paint"
)

func (h Header) run() progress.Run { return h.Model.Progress.History(h.Model.Engine).Run }

// roughAge leaves out the seconds of all but the first minute.
func roughAge(age diagnose.Age) string {
	if age.Duration < time.Minute {
		return age.String()
	}
	if age.AtLeast {
		return "≥" + roughly(age.Duration)
	}
	return roughly(age.Duration)
}

// notSettled is as in "not settled for 14m", where that is known.
func (h Header) notSettled() string {
	if run := h.run(); run.UnderWay() {
		return "not settled for " + roughAge(run.Elapsed)
	}
	return "not settled"
}

// settled is as in "settled after 42m10s", if the model was seen unsettled before.
func (h Header) settled() string {
	if run := h.run(); run.Ended() {
		return report.Elapsed(run)
	}
	return "settled"
}

// curve is the sparkline of ready units, which is the first part to give way.
func (h Header) curve(c paint.Canvas) part {
	const cellsOfScreenPerCell, mostCells = 12, 20
	run := h.run()
	if !run.UnderWay() {
		return part{}
	}
	return left(5, paint.OK.Of(report.Sparkline(run.Ready, min(c.Width/cellsOfScreenPerCell, mostCells), c.ASCII)))
}

// elapsed is empty where the verdict gives the time.
func (h Header) elapsed() part {
	run := h.run()
	if !run.UnderWay() || h.Model.Engine.ProblemCount()+h.Model.Logged.Count() == 0 {
		return part{}
	}
	return left(3, paint.Muted.Of("unsettled "+roughAge(run.Elapsed)))
}
