package logscan

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ownership is how much a file is the charm's own.
type ownership int

const (
	notOwn ownership = iota
	// charmLibrary is in the charm, but mostly written for another one.
	charmLibrary
	ownCode
)

// frame is a place in the charm's code. Any other place is the zero value.
type frame struct {
	file, function string
	line           int
	rank           ownership
}

var frameLine = regexp.MustCompile(`^\s*File "([^"]+)", line (\d{1,9})(?:, in (.+))?$`)

func parseFrame(text string) (f frame, isFrame bool) {
	found := frameLine.FindStringSubmatch(text)
	if found == nil {
		return frame{}, false
	}
	rank := ownershipOf(found[1])
	if rank == notOwn {
		return frame{}, true
	}
	line, _ := strconv.Atoi(found[2]) // the pattern allows only digits
	return frame{file: shortName(found[1]), function: found[3], line: line, rank: rank}, true
}

// ownershipOf takes a path such as /var/lib/juju/agents/unit-db-0/charm/./src/charm.py, or one relative to that charm.
func ownershipOf(file string) ownership {
	file = path.Clean(file)
	vendored := []string{"venv", ".venv", "site-packages", "dist-packages", "ops", "charmhelpers"}
	isVendored := slices.ContainsFunc(strings.Split(file, "/"), func(dir string) bool {
		return slices.Contains(vendored, dir)
	})
	if path.IsAbs(file) {
		_, file, _ = strings.Cut(file, "/charm/")
	}
	isFile := file != "" && !strings.HasPrefix(file, "<") // not "<frozen importlib._bootstrap>"
	switch {
	case isVendored || !isFile:
		return notOwn
	case strings.HasPrefix(file, "lib/charm/"): // where a reactive charm keeps its classes
		return ownCode
	case strings.HasPrefix(file, "lib/"):
		return charmLibrary
	}
	return ownCode
}

// shortName is a file's name, with its package if the name alone says nothing.
func shortName(file string) string {
	name := path.Base(file)
	if name == "__init__.py" {
		return path.Join(path.Base(path.Dir(file)), name)
	}
	return name
}
