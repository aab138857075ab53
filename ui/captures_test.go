package ui

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture"
	"jtop/model"
	"jtop/watch"
)

func TestAllThatJujuStatusShowsIsOnTheScreen(t *testing.T) {
	// No capture has a table of storage, a note on the model, an offer of two endpoints or a suspended relation.
	for _, name := range []string{"shop.txt", "shop.json"} {
		checkSavedStatus(t, filepath.Join("..", "internal", "status", "testdata", name))
	}
	t.Run("captures", func(t *testing.T) {
		paths, err := filepath.Glob(filepath.Join(fixture.Shared(t, "upstream", "captures"), "*"))
		if err != nil || len(paths) == 0 {
			t.Fatalf("no captures: %v", err)
		}
		for _, path := range paths {
			checkSavedStatus(t, path)
		}
	})
}

func checkSavedStatus(t *testing.T, path string) {
	inBubble(t, filepath.Base(path), func(t *testing.T) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		read := printDocument
		if filepath.Ext(path) == ".txt" {
			read = splitTables
		}
		seen := tour(showSaved(t, path))
		for _, row := range read(t, string(text)) {
			seen.check(row)
		}
	})
}

func showSaved(t *testing.T, path string) *screen {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	session, err := watch.OpenSaved(watch.File{Reader: file, Name: "saved"}, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	return show(t, nil, Options{Source: session})
}

// sights is what the screen showed of each entity, by the title of its details: its rows, and then that page.
type sights struct {
	t  *testing.T
	of map[string]string
	// offer is the last row of an offer, whose further endpoints have rows of their own.
	offer map[string]string
}

var (
	selectedLine = regexp.MustCompile(`(?m)^▌.*$`)
	pageTitle    = regexp.MustCompile(`(?m)^ ─ . (\S+ \S+)`)
)

// tour opens every row of Machines and Apps, and the model's page.
func tour(s *screen) *sights {
	seen := &sights{t: s.t, of: map[string]string{}}
	s.resize(260, 70)
	for _, view := range []string{"1", "2"} {
		s.keys(view + " g")
		for last := ""; selectedLine.MatchString(s.text()); s.keys("down") {
			s.keys("right")
			row := selectedLine.FindString(s.text())
			s.keys("enter")
			page := s.text()
			s.keys("esc")
			title := pageTitle.FindStringSubmatchIndex(page)
			name := page[title[2]:title[3]]
			if name == last {
				break
			}
			last = name
			seen.of[name] += row + "\n" + page[title[0]:]
		}
	}
	s.keys("i")
	seen.of["model"] = s.text()
	return seen
}

// hasPhrase matches whole words, however they were wrapped.
func hasPhrase(text, phrase string) bool {
	words := func(text string) string {
		isBreak := func(r rune) bool { return strings.ContainsRune(" \n,:", r) }
		return " " + strings.Join(strings.FieldsFunc(text, isBreak), " ") + " "
	}
	return strings.Contains(words(text), words(phrase))
}

func (s *sights) want(subject, what string, found bool) {
	if !found {
		s.t.Errorf("%s lacks %s:\n%s", subject, what, strings.TrimSpace(s.of[subject]))
	}
}

func (s *sights) check(row printedRow) {
	c := row.cells
	switch row.section {
	case "Model":
		s.checkCells("model", c)
	case "SAAS":
		s.checkCells("saas "+c["SAAS"], c)
	case "App":
		s.checkCells("application "+c["App"], c)
	case "Unit":
		s.checkCells("unit "+strings.TrimSuffix(c["Unit"], "*"), c)
	case "Machine":
		s.checkCells(string(model.MachineKey(c["Machine"]).Kind)+" "+c["Machine"], c)
	case "Storage Unit":
		s.checkCells("storage "+c["Storage ID"], c)
	case "Offer":
		s.checkOffer(c)
	case "Related":
		s.checkLine(c["App"], c["Endpoint"]+" → "+c["Other"], c["Interface"])
	case "Relation provider":
		s.checkRelation(c)
	default:
		s.t.Errorf("nothing checks the table %q", row.section)
	}
}

func (s *sights) checkCells(subject string, cells map[string]string) {
	for heading, cell := range cells {
		if cell != "" {
			s.want(subject, heading+" "+strconv.Quote(cell), isShown(s.of[subject], heading, cell))
		}
	}
}

// isShown knows the cells that jtop words in its own way.
func isShown(text, heading, cell string) bool {
	switch heading {
	case "Exposed":
		return hasPhrase(text, "exposed") == (cell == "yes")
	case "Scale": // how many of the units have an agent that is up is checked with each unit
		wanted := cell[strings.Index(cell, "/")+1:]
		counted := regexp.MustCompile(`[ /]` + wanted + ` units? ready`).MatchString(text)
		return counted || wanted == "0" && hasPhrase(text, "no units")
	case "Inst id":
		return hasPhrase(text, cell) || cell == "pending" && !hasPhrase(text, "Cloud id")
	case "Rev", "Upgrade":
		return hasPhrase(text, "rev "+cell)
	case "Notes":
		if version, isUpgrade := strings.CutPrefix(cell, "upgrade available: "); isUpgrade {
			return hasPhrase(text, "Juju "+version+" is available")
		}
	case "Timestamp": // where it dates the data, it is in the user's time zone
		at, err := time.Parse("15:04:05Z07:00", cell)
		return hasPhrase(text, cell) || err == nil && hasPhrase(text, at.UTC().Format("15:04:05Z"))
	case "Ports":
		return hasPorts(text, cell)
	case "MiB":
		return hasSize(text, cell)
	case "Message":
		if activity, rest, found := strings.Cut(cell, ") "); found && cell[0] == '(' && !hasPhrase(text, cell) {
			return hasPhrase(text, "running "+activity[1:]) && hasPhrase(text, rest)
		}
	}
	return hasPhrase(text, cell)
}

// hasPorts looks for "80,443/tcp" as 80/tcp and 443/tcp.
func hasPorts(text, cell string) bool {
	protocol := ""
	for _, port := range slices.Backward(strings.Fields(strings.ReplaceAll(cell, ",", " "))) {
		if slash := strings.Index(port, "/"); slash >= 0 {
			port, protocol = port[:slash], port[slash:]
		}
		if port != "icmp" {
			port += protocol
		}
		if !hasPhrase(text, port) {
			return false
		}
	}
	return true
}

func hasSize(text, mebibytes string) bool {
	size := regexp.MustCompile(`([\d.]+) ([MG])iB`).FindStringSubmatch(text)
	if size == nil {
		return false
	}
	want, _ := strconv.ParseFloat(mebibytes, 64)
	got, _ := strconv.ParseFloat(size[1], 64)
	if size[2] == "G" {
		want /= 1024
	}
	return math.Abs(got-want) <= 0.05
}

// checkLine wants all the phrases on one line of an application's or a SAAS's details.
func (s *sights) checkLine(app string, phrases ...string) {
	subject := "application " + app
	if s.of[subject] == "" {
		subject = "saas " + app
	}
	hasAll := func(line string) bool {
		return !slices.ContainsFunc(phrases, func(phrase string) bool { return phrase != "" && !hasPhrase(line, phrase) })
	}
	lines := strings.Split(s.of[subject], "\n")
	s.want(subject, "a line with "+strings.Join(phrases, " + "), slices.ContainsFunc(lines, hasAll))
}

func (s *sights) checkOffer(c map[string]string) {
	if c["Offer"] != "" {
		s.offer = c
	}
	app := s.offer["Application"]
	s.checkCells("application "+app, map[string]string{"Charm": c["Charm"], "Rev": c["Rev"]})
	s.checkLine(app, s.offer["Offer"], s.offer["Connected"], c["Endpoint"]+": "+c["Role"]+" of "+c["Interface"])
}

func (s *sights) checkRelation(c map[string]string) {
	status, reason, _ := strings.Cut(cmp.Or(c["Message"], "joined"), " - ")
	side := func(own, other, role string) {
		if own == other {
			role = "peer"
		}
		app, endpoint, _ := strings.Cut(own, ":")
		otherApp, _, _ := strings.Cut(other, ":")
		s.checkLine(app, endpoint+" → "+otherApp, other, role+" of "+c["Interface"], c["Type"], status, reason)
	}
	side(c["Relation provider"], c["Requirer"], "provider")
	side(c["Requirer"], c["Relation provider"], "requirer")
}
