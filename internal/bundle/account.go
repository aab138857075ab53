package bundle

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// Account says what was read, and what was not.
type Account struct {
	Read, Skipped []Tally
	// Notices name the first few files that could not be read.
	Notices []string
}

// Tally counts the files of one kind, or those skipped for one reason.
type Tally struct {
	What  string
	Files int
	// Examples are the first few, by name.
	Examples []string
}

// The reasons for skipping a file.
const (
	notListed    = "not on the allow-list"
	notJujus     = "with nothing of Juju's"
	isLink       = "linked to elsewhere"
	isSpecial    = "not regular"
	isCopy       = "the same as another"
	isEmpty      = "empty"
	isUnreadable = "unreadable"
)

const mostExamples, mostFailures = 3, 10

// ledger keeps the Account of a walk, in memory that does not grow with it.
type ledger struct {
	root    root
	skipped map[string]*Tally
	// failures are the first by path, of failed.
	failures []failure
	failed   int
}

type failure struct{ path, what, why string }

func newLedger() *ledger { return &ledger{skipped: map[string]*Tally{}} }

func (l *ledger) saw(directory string) { l.root = l.root.holding(directory) }

func (l *ledger) skip(reason, path string) { count(l.skipped, reason, path) }

func count(tallies map[string]*Tally, what, path string) {
	if tallies[what] == nil {
		tallies[what] = &Tally{What: what}
	}
	t := tallies[what]
	t.Files++
	t.Examples = keepFirst(t.Examples, path, mostExamples, strings.Compare)
}

func (l *ledger) fail(path, what, why string) {
	l.failed++
	l.failures = keepFirst(l.failures, failure{path, what, why}, mostFailures, func(a, b failure) int {
		return cmp.Or(strings.Compare(a.path, b.path), strings.Compare(a.what, b.what))
	})
}

// keepFirst adds to a sorted list, and cuts it to size. The order of the additions changes nothing.
func keepFirst[T any](sorted []T, item T, size int, compare func(a, b T) int) []T {
	at, _ := slices.BinarySearchFunc(sorted, item, compare)
	if at >= size {
		return sorted
	}
	sorted = slices.Insert(sorted, at, item)
	return sorted[:min(len(sorted), size)]
}

// account closes the ledger, with the files that were read.
func (l *ledger) account(files []*file) Account {
	read := map[string]*Tally{}
	for _, f := range files {
		if f.failure != "" && f.model == "" && !f.isUsed { // else its model says so, or has a good copy from sos
			l.fail(f.path, "is no status", f.failure)
		}
		if f.isUsed || f.role == dateFile || f.failure != "" {
			count(read, f.what(), f.path)
		} else {
			l.skip(notJujus, f.path)
		}
	}
	account := Account{Read: l.list(read), Skipped: l.list(l.skipped)}
	for _, f := range l.failures {
		account.Notices = append(account.Notices, model.Clean(fmt.Sprintf("%s %s: %s", l.root.name(f.path), f.what, f.why)))
	}
	if more := l.failed - len(l.failures); more > 0 {
		account.Notices = append(account.Notices, fmt.Sprintf("%d more files could not be read", more))
	}
	return account
}

// list puts the largest tally first.
func (l *ledger) list(tallies map[string]*Tally) (list []Tally) {
	for t := range maps.Values(tallies) {
		for i, example := range t.Examples {
			t.Examples[i] = l.root.name(example)
		}
		list = append(list, *t)
	}
	slices.SortFunc(list, func(a, b Tally) int { return cmp.Or(b.Files-a.Files, strings.Compare(a.What, b.What)) })
	return list
}

// what names the kind of a file that was read, in the singular.
func (f *file) what() string {
	switch {
	case f.role == dateFile:
		return "capture time"
	case f.status != nil:
		return "status"
	case f.failure != "":
		return "failed status"
	case f.log == nil:
		return "Kubernetes file"
	}
	return f.whatLog()
}

func (f *file) whatLog() string {
	switch {
	case f.kind == logscan.Paste:
		return "other log"
	case f.kind == logscan.MachineLock:
		return "machine-lock log"
	case f.kind == logscan.CloudInit:
		return "cloud-init log"
	case f.kind == logscan.StatusLog:
		return "status log"
	case f.pod != "":
		return "pod log"
	case strings.HasPrefix(f.base, "unit-"):
		return "unit log"
	case strings.HasPrefix(f.base, "machine-"):
		return "machine log"
	case strings.Contains(f.base, "debug"):
		return "debug-log"
	}
	return "other log"
}

// root is the deepest directory that holds all of a bundle, with a slash at its end.
type root struct {
	prefix string
	isSet  bool
}

func (r root) holding(directory string) root {
	directory = strings.TrimSuffix(directory, "/") + "/"
	if r.isSet {
		directory = sharedDirectory(r.prefix, directory)
	}
	return root{directory, true}
}

// sharedDirectory is the start that two paths have in common, up to its last slash.
func sharedDirectory(a, b string) string {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return a[:strings.LastIndexByte(a[:same], '/')+1]
}

// name is how a path is shown. An archive that holds the root goes by its own name.
func (r root) name(full string) string {
	if strings.HasPrefix(r.prefix, full+"/") {
		return model.Clean(path.Base(full))
	}
	return model.Clean(strings.TrimPrefix(full, r.prefix))
}
