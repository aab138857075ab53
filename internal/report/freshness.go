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

// Freshness says how far data can be trusted at now, on the Meta's clock: in a word, and with the details.
func Freshness(meta *model.Meta, now time.Time) (word, detail string) {
	switch meta.Origin {
	case model.FromFile:
		return "saved", savedDetail(meta)
	case model.FromRecording:
		detail = savedDetail(meta)
		if meta.Link.State != model.Live {
			word, was := LinkFreshness(meta.Link, now)
			detail = Join(word+" then", was, detail)
		}
		return "replay", detail
	}
	word, detail = LinkFreshness(meta.Link, now)
	if age := now.Sub(meta.Link.Polled); meta.Link.State == model.Live && meta.Origin != model.FromCluster && age > oldStatus {
		detail = "full status " + diagnose.FormatDuration(age) + " old"
	}
	return word, detail
}

// LinkFreshness is Freshness for one link.
func LinkFreshness(link model.Link, now time.Time) (word, detail string) {
	if link.State == model.Live {
		return string(link.State), ""
	}
	var age, attempt string
	if !link.Since.IsZero() {
		age = diagnose.FormatDuration(now.Sub(link.Since)) + " old"
	}
	if wait := link.NextAttempt.Sub(now); wait > 0 {
		attempt = "retry in " + diagnose.FormatDuration(wait+time.Second-1)
	} else if !link.NextAttempt.IsZero() {
		attempt = "retrying"
	}
	return string(link.State), Join(age, attempt, link.Reason)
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
