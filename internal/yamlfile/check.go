package yamlfile

import "slices"

const (
	// maxExpanded bounds a document with its aliases written out, each node counting as nodeSize more than its text.
	maxExpanded = 4 << 20
	nodeSize    = 16
	// maxFields bounds one mapping, because the decoder compares every key with every other.
	maxFields = 10_000
)

// checkSize refuses a document that would be slow to decode, and a field that is given twice.
func (p Place) checkSize() error {
	expanded := 0
	return p.walk(func(value Place) error {
		expanded += nodeSize + len(value.name) + len(value.node.Value)
		if expanded > maxExpanded {
			return p.Errorf("with its aliases written out, the file is past %d MiB; split it", maxExpanded>>20)
		}
		seen := map[string]bool{}
		for key := range value.pairs() {
			switch {
			case seen[key.node.Value]:
				return key.Errorf("given twice")
			case len(seen) == maxFields:
				return value.Errorf("has more than %d fields", maxFields)
			}
			seen[key.node.Value] = true
		}
		return nil
	})
}

// checkValues refuses a field with no value, which the decoder would skip. In "failed: #ff0000", the colour is a
// comment.
func (p Place) checkValues(mayBeEmpty []string) error {
	return p.walk(func(value Place) error {
		if value.node.ShortTag() == "!!null" && !slices.Contains(mayBeEmpty, value.name) {
			return value.Errorf("expected one value; put quotes around one that begins with #")
		}
		return nil
	})
}
