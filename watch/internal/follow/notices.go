package follow

import (
	"fmt"
	"strings"
	"time"

	"jtop/internal/juju"
)

// The topics of this package's notices, which are shown in this order.
const (
	deltaTopic   = "delta"
	statusTopic  = "status"
	storageTopic = "storage"
	versionTopic = "version"
	watcherTopic = "watcher"
)

// deltaNoticeLasts is the least time for which a delta that could not be read is mentioned.
const deltaNoticeLasts = time.Minute

func storageNotice(refusal string) string {
	if refusal == "" {
		return ""
	}
	return "cannot see storage, and will ask again: " + refusal
}

func deltaNotice(unreadable []juju.Unreadable) string {
	notes := make([]string, len(unreadable))
	for i, bad := range unreadable {
		notes[i] = strings.TrimSpace(fmt.Sprintf("%s %s (%s)", bad.Kind, bad.ID, bad.Reason))
	}
	return summarise("could not read a change", notes)
}

func summarise(what string, notes []string) string {
	switch len(notes) {
	case 0:
		return ""
	case 1:
		return what + ": " + notes[0]
	}
	return fmt.Sprintf("%s: %s (and %d more)", what, notes[0], len(notes)-1)
}
