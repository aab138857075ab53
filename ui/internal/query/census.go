package query

import (
	"slices"
	"strings"
)

// Census counts the close fits of each term of the latest filter, as entities come and go.
type Census struct {
	// columns has every name, and every value of each field, a line each, so that a word is counted without a visit to
	// each item. One is empty from when it changes until it is next needed.
	columns [lastNamed + 1]string

	text   string
	query  Query
	counts []int
}

// Replace takes an item that has changed. One that has come was zero, and one that has gone is.
func (c *Census) Replace(was, is *Item) {
	for field, column := range c.columns {
		if column != "" && was.column(Field(field)) != is.column(Field(field)) {
			c.columns[field] = ""
		}
	}
	for i := range c.query {
		c.counts[i] += c.query[i].closeFits(is) - c.query[i].closeFits(was)
	}
}

// Resolve ties a filter to a model. A term that is new costs a pass over that.
func (c *Census) Resolve(f Filter, entities Entities) Filter {
	if f.Text != c.text {
		c.recount(f.Text, entities)
	}
	f.strict, f.entities = 0, entities
	for i, count := range c.counts {
		if count > 0 {
			f.strict |= 1 << i
		}
	}
	return f
}

func (c *Census) recount(text string, entities Entities) {
	q := Parse(text)
	counts := make([]int, len(q))
	for i := range q {
		if at := slices.Index(c.query, q[i]); at >= 0 {
			counts[i] = c.counts[at]
		} else {
			counts[i] = c.count(&q[i], entities)
		}
	}
	c.text, c.query, c.counts = text, q, counts
}

func (c *Census) count(t *Term, entities Entities) int {
	if t.field == State {
		return 0
	}
	return t.countIn(c.column(t.field, entities))
}

func (c *Census) column(field Field, entities Entities) string {
	if c.columns[field] == "" {
		var column strings.Builder
		for item := range entities.Items() {
			for _, value := range item.column(field) {
				if value != "" {
					column.WriteString(value)
					column.WriteByte('\n')
				}
			}
		}
		c.columns[field] = column.String() + "\n" // so that one with no values is not read again
	}
	return c.columns[field]
}

// column is where a term can fit an item closely: in its name, or in a field of its own and its shared facts.
// A state has no close fits: states change all the time, and each change of strictness costs a pass over every row.
func (item *Item) column(field Field) [2]string {
	if field == anyField {
		return [2]string{item.Name}
	}
	return [2]string{item.Own.value(field), item.Shared.value(field)}
}

func (t *Term) closeFits(item *Item) int {
	values := item.column(t.field)
	return t.countIn(values[0]) + t.countIn(values[1])
}

// countIn counts the times that names hold the word outright, or that a field's values hold it whole.
func (t *Term) countIn(values string) int {
	if t.field == anyField {
		return strings.Count(values, t.word.text)
	}
	return countWhole(values, t.word.text)
}
