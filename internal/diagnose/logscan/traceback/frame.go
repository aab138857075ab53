package traceback

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"jtop/internal/diagnose/logscan/logline"
)

// ownership is how much a file is the charm's own.
type ownership int

const (
	notOwn ownership = iota
	// charmLibrary is in the charm, but mostly written for another one.
	charmLibrary
	ownCode
)

// frame is a place in Python code.
type frame struct {
	path, function string
	line           int
}

const frameStart = `File "`

// parseFrame reads `File "src/charm.py", line 88, in _on_start`.
func parseFrame(text string) (f frame, isFrame bool) {
	rest, isFrame := strings.CutPrefix(text, frameStart)
	if !isFrame {
		return frame{}, false
	}
	f.path, rest, isFrame = strings.Cut(rest, `", line `)
	number, rest, _ := strings.Cut(rest, ",")
	f.line, _ = strconv.Atoi(number) // 0 if it has been cut short
	f.function, _, _ = strings.Cut(strings.TrimPrefix(rest, " in "), " ")
	return f, isFrame
}

// ownership takes a path such as /var/lib/juju/agents/unit-db-0/charm/./src/charm.py, or one relative to that charm.
func (f frame) ownership() ownership {
	isVendored := f.isUnder("venv", ".venv", "site-packages", "dist-packages", "ops", "charmhelpers")
	if isVendored || f.path == "" || strings.HasPrefix(f.path, "<") { // as "<frozen importlib._bootstrap>"
		return notOwn
	}
	file := path.Clean(f.path)
	if path.IsAbs(file) {
		_, file, _ = strings.Cut(file, "/charm/")
	}
	switch {
	case file == "":
		return notOwn
	case strings.HasPrefix(file, "lib/charm/"): // where a reactive charm keeps its classes
		return ownCode
	case strings.HasPrefix(file, "lib/"):
		return charmLibrary
	}
	return ownCode
}

func (f frame) isUnder(dirs ...string) bool {
	for dir := range strings.SplitSeq(f.path, "/") {
		if slices.Contains(dirs, dir) {
			return true
		}
	}
	return false
}

// origin is unknown for the standard library and the system's packages, which any program uses.
func (f frame) origin() Origin {
	switch {
	case strings.Contains(f.path, "/juju/agents/"):
		return Charm
	case f.isUnder("tests", ".tox", "_pytest", "pytest_operator", "jubilant", "juju", "cloudinit"):
		return OtherProgram
	case f.isUnder("charm", "ops", "charmhelpers", "reactive", "charm.py"):
		return Charm
	case path.IsAbs(f.path) && !strings.HasPrefix(f.path, "/usr/"):
		return OtherProgram
	}
	return UnknownOrigin
}

// unit is the one in whose directory the file is, or "".
func (f frame) unit() string {
	_, rest, _ := strings.Cut(f.path, "/agents/")
	tag, _, _ := strings.Cut(rest, "/")
	return logline.UnitOfTag(tag)
}

// shortName is the file's name, with its package if the name alone says nothing.
func (f frame) shortName() string {
	if f.path == "" {
		return ""
	}
	name := path.Base(f.path)
	if name == "__init__.py" {
		return path.Join(path.Base(path.Dir(f.path)), name)
	}
	return name
}
