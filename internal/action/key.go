package action

import (
	"slices"

	"jtop/model"
)

// Key is a key of the screen that starts an action. Verbs that are one idea to the user share a key: r is retry on a
// machine and resolve on a unit.
type Key struct {
	// Name is the key as it is typed.
	Name string
	// Help is its line on the page of keys, and Brief the short form of that.
	Help, Brief string
	// Many is true if it also works on all the entities of a problem, and on the marked rows.
	Many bool
	// MarkedHint offers it in the footer while rows are marked. If it is empty, Hint does.
	MarkedHint string
}

// Keys lists the keys of all verbs, each once.
func Keys() []Key {
	var keys []Key
	for _, record := range records() {
		if record.Key.Name != "" && !slices.Contains(keys, record.Key) {
			keys = append(keys, record.Key)
		}
	}
	return keys
}

// Record returns the verb that the key means for a kind of entity. It is zero if the key is not one of Keys.
func (k Key) Record(kind model.Kind) Record {
	if k.Name == "" {
		return Record{}
	}
	for _, record := range records() {
		if record.Key == k && (record.claims == nil || record.claims(kind)) {
			return record
		}
	}
	return Record{}
}

// Hint returns the words that offer the key for an entity, or "" if actions are off or it cannot work there.
func (k Key) Hint(snap *model.Snapshot, subject model.Key) string {
	record := k.Record(subject.Kind)
	if record.Verb == "" || Off(&snap.Meta) != nil {
		return ""
	}
	// Parameters are asked for after the key is pressed, so their absence is no reason to hide it.
	if _, refusal := record.pin(snap, subject, nil); refusal != nil {
		return ""
	}
	return record.Hint
}

// ActsAtOnce reports whether a press can act with no prompt. yes is the --yes flag.
func (k Key) ActsAtOnce(yes bool) bool {
	return slices.ContainsFunc(records(), func(record Record) bool {
		return record.Key == k && record.skipsPrompt(yes)
	})
}

func (r Record) skipsPrompt(yes bool) bool {
	return r.Confirm == Never || (r.Confirm == UnlessYes && yes)
}
