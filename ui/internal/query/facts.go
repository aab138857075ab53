package query

import (
	"iter"
	"slices"
	"strings"
)

// Field says what a fact is.
type Field byte

// The fields.
const (
	anyField Field = iota
	State
	App
	Charm
	Channel
	Version
	Base
	Zone
	Hostname
	Address
	Port
	Revision
	Instance
	Machine
	Upgrade
	Offer
	// Offered is the endpoints of an application's offers, and their interfaces.
	Offered
	Other
)

// lastNamed is the last field that a filter can name. It finds the rest by plain words.
const lastNamed = Revision

// String is the field's name in a filter, and its label on a row.
func (f Field) String() string {
	return [...]string{
		"", "state", "app", "charm", "channel", "version", "base", "az", "host", "ip", "port",
		"rev", "id", "machine", "upgrade", "offer", "offers", "",
	}[f]
}

// identifies is true of a field whose value names one thing.
func (f Field) identifies() bool {
	return f == App || f == Address || f == Hostname || f == Instance || f == Offer
}

// FieldNames lists the fields that a filter can name, for the help.
func FieldNames() string {
	var names []string
	for f := State; f <= lastNamed; f++ {
		names = append(names, f.String())
	}
	return strings.Join(names, " ")
}

// headings are those of the columns that have another name than their field.
var headings = map[Field]string{Zone: "zone", Address: "address"}

// cutField leaves text whole unless it starts with a field and a colon.
func cutField(text string) (_ Field, value string) {
	name, value, found := strings.Cut(text, ":")
	for f := State; found && f <= lastNamed; f++ {
		if name == f.String() || name == headings[f] && name != "" {
			return f, value
		}
	}
	return anyField, text
}

// Fact is the value of a field. Commas separate the values of a list.
type Fact struct {
	Field Field
	Value string
}

// Facts packs facts into one string, so that a word is looked for in all at once. Each value follows its Field as a
// control character, which neither cleaned text nor a typed filter can hold. A nil Facts is empty.
type Facts struct {
	lacks letterSet
	// identity has the pieces of the fields that identify.
	identity     pieceSet
	folded, text string
}

// Pack returns was itself if that holds the same facts, so that pointers tell whether they have changed.
// A field may be given once.
func Pack(was *Facts, facts ...Fact) *Facts {
	packed := make([]byte, 0, 256)
	for _, fact := range facts {
		if fact.Value != "" {
			packed = append(append(packed, byte(fact.Field)), fact.Value...)
		}
	}
	switch {
	case len(packed) == 0:
		return nil
	case was != nil && was.text == string(packed):
		return was
	}
	text := string(packed)
	folded := Fold(text)
	f := &Facts{lacks: lackedBy(folded), folded: folded, text: text}
	for _, fact := range facts {
		if fact.Field.identifies() && fact.Value != "" {
			f.identity |= piecesOf(Fold(fact.Value))
		}
	}
	return f
}

// Get returns a field's value as it was given, or "".
func (f *Facts) Get(field Field) string {
	for fact := range f.all() {
		if fact.Field == field {
			return fact.Value
		}
	}
	return ""
}

// without returns f itself if it has no such field.
func (f *Facts) without(field Field) *Facts {
	if f.value(field) == "" {
		return f
	}
	others := slices.DeleteFunc(slices.Collect(f.all()), func(fact Fact) bool { return fact.Field == field })
	return Pack(nil, others...)
}

func (f *Facts) mayHold(w *word) bool { return f != nil && w.mayBeIn(f.lacks) }

func (f *Facts) contains(w *word) bool { return f.mayHold(w) && strings.Contains(f.folded, w.text) }

// value is folded.
func (f *Facts) value(field Field) string {
	if f == nil {
		return ""
	}
	at := strings.IndexByte(f.folded, byte(field))
	if at < 0 {
		return ""
	}
	return firstValue(f.folded[at+1:])
}

func (f *Facts) all() iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		if f == nil {
			return
		}
		for rest := f.text; rest != ""; {
			fact := Fact{Field(rest[0]), firstValue(rest[1:])}
			if !yield(fact) {
				return
			}
			rest = rest[1+len(fact.Value):]
		}
	}
}

func firstValue(packed string) string {
	for i := range len(packed) {
		if Field(packed[i]) <= Other {
			return packed[:i]
		}
	}
	return packed
}
