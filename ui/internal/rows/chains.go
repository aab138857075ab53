package rows

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/query"
)

// ChainID names the row of an application that a problem holds up.
func ChainID(p *diagnose.Problem, application string) ID {
	return ID{Key: model.Key{Kind: model.Application, ID: application}, In: p, InChain: true}
}

// chains keeps the rows of the applications that each problem holds up, each under the one that it waits for.
type chains struct {
	tree *Tree
	// placed holds each problem's links as they are listed, and byRow the link of each row.
	placed map[*diagnose.Problem][]diagnose.Link
	byRow  map[ID]diagnose.Link
}

func newChains(tree *Tree) chains {
	return chains{tree: tree, placed: map[*diagnose.Problem][]diagnose.Link{}, byRow: map[ID]diagnose.Link{}}
}

// place takes a problem's links, nearest the root first.
func (c chains) place(p *diagnose.Problem, links []diagnose.Link) {
	before := c.placed[p]
	if slices.Equal(before, links) {
		return
	}
	inChain := map[string]bool{}
	for _, link := range links {
		s := summary{
			item:     query.Item{Name: query.Fold(link.From), Text: query.Fold(link.Endpoint + " " + p.Signature())},
			troubled: true, group: chainStart,
		}
		parent := ID{Problem: p}
		if inChain[link.To] {
			parent, s.group = ChainID(p, link.To), chainNext
		}
		id := ChainID(p, link.From)
		c.tree.put(id, parent, s)
		c.byRow[id], inChain[link.From] = link, true
	}
	for _, link := range slices.Backward(before) {
		if id := ChainID(p, link.From); !inChain[link.From] {
			c.tree.remove(id)
			delete(c.byRow, id)
		}
	}
	c.placed[p] = links
	if len(links) == 0 {
		delete(c.placed, p)
	}
}

// Link is why the application of a row InChain is held up.
func (v *Views) Link(id ID) diagnose.Link { return v.problems.chains.byRow[id] }
