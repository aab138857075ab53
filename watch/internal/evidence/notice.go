package evidence

import (
	"fmt"
	"maps"
	"slices"

	"jtop/watch/internal/source"
)

// unreadable is the evidence that could not be read, as one notice. The zero value is ready.
type unreadable struct {
	byID   map[string]string
	notice string
}

// set notes why something could not be read, or with a nil error withdraws that.
func (u *unreadable) set(id, what string, err error) {
	if err == nil {
		u.clear(id)
		return
	}
	if u.byID == nil {
		u.byID = map[string]string{}
	}
	u.byID[id] = "cannot read " + what + ": " + source.Cause(err)
	u.notice = summarise(u.byID)
}

func (u *unreadable) clear(id string) {
	if _, known := u.byID[id]; known {
		delete(u.byID, id)
		u.notice = summarise(u.byID)
	}
}

// summarise gives the text of the first id, and counts the rest.
func summarise(texts map[string]string) string {
	if len(texts) == 0 {
		return ""
	}
	first := texts[slices.Min(slices.Collect(maps.Keys(texts)))]
	if len(texts) == 1 {
		return first
	}
	return fmt.Sprintf("%s (and %d more)", first, len(texts)-1)
}
