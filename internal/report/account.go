package report

import (
	"fmt"
	"regexp"
	"strings"
)

// Account says which of a bundle's files were read, and which were not.
type Account struct {
	Files   []Tally `json:"files"`
	Skipped []Tally `json:"skipped"`
}

// Tally counts the files of one kind, or those that were skipped for one reason.
type Tally struct {
	What  string `json:"what"`
	Files int    `json:"count"`
	// Examples are the first few, by name.
	Examples []string `json:"examples"`
}

// read is "12 files: 9 unit logs, 3 statuses".
func (a *Account) read() string {
	return sumUp(a.Files, func(t Tally) string { return plural(t.Files, t.What) })
}

// skipped is "12 files: 9 not on the allow-list, 3 empty".
func (a *Account) skipped() string {
	return sumUp(a.Skipped, func(t Tally) string { return fmt.Sprintf("%d %s", t.Files, t.What) })
}

func sumUp(tallies []Tally, describe func(Tally) string) string {
	if len(tallies) == 0 {
		return ""
	}
	total := 0
	parts := make([]string, len(tallies))
	for i, t := range tallies {
		total += t.Files
		parts[i] = describe(t)
	}
	return plural(total, "file") + ": " + strings.Join(parts, ", ")
}

func plural(count int, noun string) string {
	switch {
	case count == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

func (a *Account) writeText(w *strings.Builder) {
	if a == nil {
		return
	}
	fmt.Fprintln(w, "Read", a.read())
	if skipped := a.skipped(); skipped != "" {
		fmt.Fprintln(w, "Skipped", skipped)
	}
}

func (a *Account) writeMarkdown(w *strings.Builder) {
	if a != nil {
		bullet(w, "Read", escape(a.read()))
		bullet(w, "Skipped", escape(a.skipped()))
	}
}

// longPlace matches a file and line that would push the quoted text off the screen, as sos's names do.
var longPlace = regexp.MustCompile(`^(\S{64,}:\d+:) (.*)`)

// withLongPlacesApart puts the text of such a quote on a line of its own.
func withLongPlacesApart(quotes []string) (lines []string) {
	for _, quote := range quotes {
		if parts := longPlace.FindStringSubmatch(quote); parts != nil {
			lines = append(lines, parts[1], "  "+parts[2])
		} else {
			lines = append(lines, quote)
		}
	}
	return lines
}
