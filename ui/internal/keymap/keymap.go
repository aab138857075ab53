// Package keymap describes keys, so that dispatch, the hints on screen, the help and the manual read the same records.
package keymap

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
)

// Section is a heading of the help. Hints are offered in the order of their sections.
type Section int

// The sections.
const (
	Replay Section = iota
	Find
	Act
	Move
	Log
	Inspect
	RelationData
	Models
	Typing
	General
)

func (s Section) String() string {
	return [...]string{
		"Replay", "Find", "Act", "Move", "Log", "Options, actions and forms", "A relation's data",
		"The list of models", "Prompts and typing", "General",
	}[s]
}

// Of puts bindings in the section.
func (s Section) Of(bindings ...Binding) []Binding {
	for i := range bindings {
		bindings[i].Section = s
	}
	return bindings
}

// Place is where on screen a key is offered.
type Place int

// The places. BySubject is beside the explanation of the selected row, and in the footer when that is not shown.
const (
	InFooter Place = iota
	BySubject
	ByTabs
)

// Binding is one thing that a key does.
type Binding struct {
	Section Section
	// Keys are separated by spaces, as in "down j". Label replaces them in the help, as "1-9" does.
	Keys, Label string
	// Help is the binding's line in the help. Without it the binding is not listed.
	Help string
	// Brief, if set, puts the key among the most used, with which help begins on a small screen.
	Brief string
	// Hint, if set, returns the words that offer the key on screen, or "" while it is not worth offering.
	Hint  func() string
	Place Place
	// Leads puts the hint before all others of its Place.
	Leads bool
	// Late lists the binding after the others of its section, so that its hint is the first to go for want of room.
	Late bool
	// ActsAtOnce is true if the key may send or run something with no prompt.
	ActsAtOnce bool
	Run        Handler
}

// Handler does the work of a key.
type Handler func(key string) tea.Cmd

// Do adapts a function that needs neither the key nor a command.
func Do(work func()) Handler {
	return func(string) tea.Cmd {
		work()
		return nil
	}
}

// Start adapts a function that does not need the key.
func Start(work func() tea.Cmd) Handler {
	return func(string) tea.Cmd { return work() }
}

// Step adapts a function for a pair of keys. It gets +1 for the key named forward, and -1 for the other.
func Step(forward string, work func(direction int)) Handler {
	return func(key string) tea.Cmd {
		if key == forward {
			work(+1)
		} else {
			work(-1)
		}
		return nil
	}
}

// Always is a hint that is always offered.
func Always(words string) func() string {
	return func() string { return words }
}

// When is a hint that is offered while a condition holds.
func When(condition func() bool, words string) func() string {
	return func() string {
		if condition() {
			return words
		}
		return ""
	}
}

// LongLabel writes every key, for the help.
func (b Binding) LongLabel() string { return cmp.Or(b.Label, b.Keys) }

// ShortLabel writes the first key, for a hint.
func (b Binding) ShortLabel() string {
	first, _, _ := strings.Cut(b.Keys, " ")
	return cmp.Or(b.Label, first)
}

// Lookup returns the first of the bindings that has a key.
func Lookup(bindings []Binding, key string) (Binding, bool) {
	for _, b := range bindings {
		if slices.Contains(strings.Fields(b.Keys), key) {
			return b, true
		}
	}
	return Binding{}, false
}

// Listed returns the bindings that have a line in the help, each once, by section.
func Listed(bindings []Binding) []Binding {
	var listed []Binding
	for _, b := range sorted(bindings) {
		same := func(other Binding) bool { return other.Keys == b.Keys && other.Help == b.Help }
		if b.Help != "" && !slices.ContainsFunc(listed, same) {
			listed = append(listed, b)
		}
	}
	return listed
}

func sorted(bindings []Binding) []Binding {
	all := make([]Binding, 0, len(bindings))
	for section := range General + 1 {
		for _, late := range []bool{false, true} {
			for i := range bindings {
				if bindings[i].Section == section && bindings[i].Late == late {
					all = append(all, bindings[i])
				}
			}
		}
	}
	return all
}
