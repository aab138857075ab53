package merge

import (
	"strings"
	"time"

	"jtop/model"
)

const asLastRead = " (as last read)"

// OutdateStorage follows a full status that had to be taken without storage. What had failed stays so, since nothing
// has shown it to be well. All else becomes unknown, and what belonged to a unit that has gone goes too.
func OutdateStorage(b *model.Builder, now time.Time) {
	for e := range b.All() {
		if e.Kind != model.Storage {
			continue
		}
		if !e.Parent.IsZero() && b.Get(e.Parent) == nil {
			b.Remove(e.Key, now)
			continue
		}
		outdated := *e
		if e.Condition() == model.Failed {
			outdated.Workload.Message = strings.TrimSuffix(e.Workload.Message, asLastRead) + asLastRead
		} else {
			outdated.Workload = model.Status{Value: "unknown", Message: "the controller refuses to list storage"}
			outdated.Dying = false
		}
		b.Put(outdated, now)
	}
}
