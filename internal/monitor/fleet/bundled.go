package fleet

import (
	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// withLogs joins a bundled model's problems with what its logs show, which may be more problems.
func withLogs(problems []Problem, logs logscan.Result, en *diagnose.Engine) []Problem {
	byID := map[string]Problem{}
	for _, p := range problems {
		byID[p.ID] = p
	}
	described, _ := diagnose.DescribeLog(logs, en)
	joined := make([]Problem, len(described))
	for i, d := range described {
		joined[i] = byID[d.ID]
		joined[i].Description = d
	}
	return joined
}

// describeBundled gives the health of a model in which time stands still.
func describeBundled(verdict *Model) {
	for _, p := range verdict.Problems {
		switch p.Severity {
		case diagnose.Error:
			verdict.Health = diagnose.Failed
		case diagnose.Warning:
			verdict.Health = max(verdict.Health, diagnose.Stuck)
		}
	}
}

func readingOfBundled(meta *model.Meta) (reading Reading, trouble string) {
	switch {
	case meta.NoStatus:
		return Partial, "the bundle has no status of it"
	case UnreadPart(meta) != "":
		return Partial, UnreadPart(meta)
	}
	return Current, ""
}
