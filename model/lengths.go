package model

import (
	"maps"
	"unicode/utf8"
)

// maxLength is where lengths stop being told apart.
const maxLength = 64

// Lengths has a number of characters for each detail, up to 64. It lets a table size its columns without reading
// every entity.
type Lengths struct {
	Address, Ports, ProviderID, Hostname, Zone, Base int
	// Channel is of ChannelName.
	Charm, Channel, Revision, Upgrade, Version int
	// Machine is of the id of a parent that is a machine.
	Machine int
}

const lengthCount = 12

func (l *Lengths) fields() [lengthCount]*int {
	return [...]*int{
		&l.Address, &l.Ports, &l.ProviderID, &l.Hostname, &l.Zone, &l.Base,
		&l.Charm, &l.Channel, &l.Revision, &l.Upgrade, &l.Version, &l.Machine,
	}
}

func lengthsOf(e *Entity) Lengths {
	length := func(text string) int { return min(utf8.RuneCountInString(text), maxLength) }
	l := Lengths{
		Address: length(e.Address), Ports: length(e.Ports), ProviderID: length(e.ProviderID),
		Hostname: length(e.Hostname), Zone: length(e.Zone), Base: length(e.Base),
		Charm: length(e.Charm), Channel: length(e.ChannelName()), Revision: length(e.Revision),
		Upgrade: length(e.Upgrade), Version: length(e.Version),
	}
	if e.Parent.Kind.IsMachine() {
		l.Machine = length(e.Parent.ID)
	}
	return l
}

// Longest gives the length of each detail's longest value among the entities of some kinds, in constant time.
func (s *Snapshot) Longest(kinds ...Kind) Lengths {
	var all Lengths
	longest := all.fields()
	for _, kind := range kinds {
		ofKind := s.longest[kind]
		for i, length := range ofKind.fields() {
			*longest[i] = max(*longest[i], *length)
		}
	}
	return all
}

// lengthIndex counts values by their length, so that the longest is still known when one goes.
type lengthIndex struct {
	counts map[Kind]*lengthCounts
	// longest is shared with snapshots, so it is replaced and never modified.
	longest map[Kind]Lengths
}

// lengthCounts has, for each detail, the number of values of each length from 1. Each list ends with the longest.
type lengthCounts [lengthCount][]int32

func newLengthIndex() lengthIndex {
	return lengthIndex{counts: map[Kind]*lengthCounts{}, longest: map[Kind]Lengths{}}
}

// replace counts next in place of prev. One of them may be nil.
func (x *lengthIndex) replace(kind Kind, prev, next *Entity) {
	both := prev != nil && next != nil
	if both && prev.Details == next.Details && prev.Parent == next.Parent {
		return
	}
	counts := x.counts[kind]
	if counts == nil {
		counts = new(lengthCounts)
		x.counts[kind] = counts
	}
	counts.add(prev, -1)
	counts.add(next, 1)
	if longest := counts.longest(); longest != x.longest[kind] {
		x.longest = maps.Clone(x.longest)
		x.longest[kind] = longest
	}
}

func (c *lengthCounts) add(e *Entity, n int32) {
	if e == nil {
		return
	}
	lengths := lengthsOf(e)
	for i, length := range lengths.fields() {
		if *length > 0 {
			c[i] = addAt(c[i], *length-1, n)
		}
	}
}

func addAt(counts []int32, at int, n int32) []int32 {
	for len(counts) <= at {
		counts = append(counts, 0)
	}
	counts[at] += n
	for len(counts) > 0 && counts[len(counts)-1] == 0 {
		counts = counts[:len(counts)-1]
	}
	return counts
}

func (c *lengthCounts) longest() Lengths {
	var lengths Lengths
	for i, longest := range lengths.fields() {
		*longest = len(c[i])
	}
	return lengths
}
