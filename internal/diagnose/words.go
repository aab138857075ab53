package diagnose

import (
	"fmt"

	"jtop/model"
)

// Name is an entity's id as it reads in a sentence, where a machine's bare number would not.
func Name(key model.Key) string {
	if key.Kind == model.Machine || key.Kind == model.Model {
		return string(key.Kind) + " " + key.ID
	}
	return key.ID
}

// Count writes "1 unit" or "3 units".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func noun(kind model.Kind) string {
	switch kind {
	case model.PVC:
		return "claim"
	case model.SAAS:
		return "remote application"
	case model.Storage:
		return "storage instance"
	}
	return string(kind)
}
