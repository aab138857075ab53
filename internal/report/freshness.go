package report

import (
	"path/filepath"
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// oldStatus is the age past which a live link's full status is worth a mention.
const oldStatus = 30 * time.Second

// DataFreshness says how far data can be trusted.
type DataFreshness struct {
	// State is that of the link. It is empty for a saved file or a recording, whatever its link was at the time.
	State model.LinkState
	// Word is the State, "saved" or "replay". Detail gives the age and the reason.
	Word, Detail string
}

func (f DataFreshness) String() string { return Join(f.Word, f.Detail) }

// FreshnessOf judges a snapshot's data at now, on the Meta's clock.
func FreshnessOf(meta *model.Meta, now time.Time) DataFreshness {
	link := FreshnessOfLink(meta.Link, now)
	switch {
	case meta.Origin == model.FromFile:
		return DataFreshness{Word: "saved", Detail: savedDetail(meta)}
	case meta.Origin == model.FromRecording && link.State == model.Live:
		return DataFreshness{Word: "replay", Detail: savedDetail(meta)}
	case meta.Origin == model.FromRecording:
		return DataFreshness{Word: "replay", Detail: Join(link.Word+" then", link.Detail, savedDetail(meta))}
	}
	polls := link.State == model.Live && meta.Origin != model.FromCluster
	if age := now.Sub(meta.Link.Polled); polls && age > oldStatus {
		link.Detail = "full status " + diagnose.FormatDuration(age) + " old"
	}
	return link
}

// FreshnessOfLink judges the data of one link.
func FreshnessOfLink(link model.Link, now time.Time) DataFreshness {
	freshness := DataFreshness{State: link.State, Word: string(link.State)}
	if link.State == model.Live {
		return freshness
	}
	var age, attempt string
	if !link.Since.IsZero() {
		age = diagnose.FormatDuration(now.Sub(link.Since)) + " old"
	}
	if wait := link.NextAttempt.Sub(now); wait > 0 {
		attempt = "retry in " + diagnose.FormatDuration(wait+time.Second-1) // rounded up, so never "in 0s"
	} else if !link.NextAttempt.IsZero() {
		attempt = "retrying"
	}
	freshness.Detail = Join(age, attempt, link.Reason)
	return freshness
}

func savedDetail(meta *model.Meta) string {
	var file, when string
	if meta.File != "" {
		file = "from " + filepath.Base(meta.File)
	}
	if !meta.Untimed {
		when = "as of " + meta.AsOf.UTC().Format(time.DateTime) + "Z"
	}
	return Join(file, when)
}

// Join puts a dot between the details that are not empty.
func Join(details ...string) string {
	var present []string
	for _, detail := range details {
		if detail != "" {
			present = append(present, detail)
		}
	}
	return strings.Join(present, " · ")
}
