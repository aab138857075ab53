package status

import (
	"fmt"
	"slices"

	"jtop/model"
)

const maxNotes = 50

// notes keeps the first remarks on an input and counts the rest.
type notes struct {
	kept    []string
	dropped int
}

func (n *notes) add(format string, args ...any) {
	if len(n.kept) == maxNotes {
		n.dropped++
		return
	}
	n.kept = append(n.kept, model.Clean(fmt.Sprintf(format, args...)))
}

func (n *notes) list() []string {
	if n.dropped == 0 {
		return n.kept
	}
	return append(slices.Clip(n.kept), fmt.Sprintf("%d more notes were left out", n.dropped))
}
