package query

import (
	"iter"

	"jtop/model"
)

// Filter is what narrows every view. Two are equal only if they leave the same rows.
type Filter struct {
	Text         string
	ProblemsOnly bool

	// These are set by Census.Resolve. strict has a bit for each term.
	strict   uint64
	entities Entities
}

// Entities are those of the model that is being filtered.
type Entities interface {
	// Item is zero for an entity that is not listed.
	Item(key model.Key) Item
	// Items yields what a Census is to count.
	Items() iter.Seq[*Item]
}

// Query is Parse, but knows the model: "nova" no longer finds scattered letters if a name there holds it outright.
func (f Filter) Query() Query {
	q := Parse(f.Text)
	for i := range q {
		q[i].strict = f.strict&(1<<i) != 0
	}
	return q
}

// About returns an Item with the facts of an entity, for a row that is about it. The caller adds the row's own words.
func (f Filter) About(key model.Key) Item {
	if f.entities == nil {
		return Item{}
	}
	item := f.entities.Item(key)
	own := item.Own.without(Offered) // or an interface would find every relation of an application that offers it
	return Item{Own: own, Shared: item.Shared, Host: item.Host}
}
