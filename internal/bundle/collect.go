package bundle

import (
	"cmp"
	"errors"
	"hash/maphash"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"jtop/internal/archive"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/kube"
	"jtop/internal/status/plain"
	"jtop/internal/textfile"
)

// collector is the archive.Visitor that reads the files on the allow-list.
type collector struct {
	catalog *catalog.Catalog
	seed    maphash.Seed

	mu     sync.Mutex
	files  []*file
	ledger *ledger
	// links are those that have the name of a file to read.
	links []*file
}

func newCollector(signatures *catalog.Catalog) *collector {
	return &collector{catalog: signatures, seed: maphash.MakeSeed(), ledger: newLedger()}
}

func (c *collector) Wants(m archive.Member) bool {
	if m.Type == archive.Archive && mayEnter(m) {
		return true
	}
	var of class
	if m.Type != archive.Archive {
		of = classify(m)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ledger.saw(path.Dir(m.Path))
	switch {
	case m.Type == archive.Link:
		c.ledger.skip(isLink, m.Path)
		if of.role != unread {
			c.links = append(c.links, &file{class: of, path: m.Path})
		}
	case m.Type == archive.Special:
		c.ledger.skip(isSpecial, m.Path)
	case of.role == unread:
		c.ledger.skip(notListed, m.Path)
	default:
		c.ledger.saw(of.home)
		return true
	}
	return false
}

func (c *collector) Read(m archive.Member, r io.Reader) {
	f := &file{class: classify(m), path: m.Path, modTime: m.ModTime, isNamed: m.Name == ""}
	var sum maphash.Hash
	sum.SetSeed(c.seed)
	source := &untilError{source: r}
	err := f.read(io.TeeReader(source, &sum), c.catalog)
	err = cmp.Or(source.err, err)
	f.sum = sum.Sum64()

	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case errors.Is(err, plain.ErrEmpty):
		c.ledger.skip(isEmpty, m.Path)
	case f.isForeign(err):
		c.ledger.skip(notJujus, m.Path)
	case err != nil && !f.hasContent():
		c.ledger.skip(isUnreadable, m.Path)
		c.ledger.fail(m.Path, "could not be read", err.Error())
	default:
		c.files = append(c.files, f)
		if err != nil {
			c.ledger.fail(m.Path, "was read only in part", err.Error())
		}
	}
}

func (c *collector) Failed(m archive.Member, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if m.Type == archive.File && m.Name != "" {
		c.ledger.skip(isUnreadable, m.Path)
		c.ledger.fail(m.Path, "could not be read", err.Error())
	} else {
		c.ledger.fail(m.Path, "could not be read in full", err.Error())
	}
}

func (f *file) hasContent() bool { return f.status != nil || f.log != nil || len(f.objects) > 0 }

// isForeign reports whether a file, once read, has proved to be none of jtop's business. err is what ended the reading.
func (f *file) isForeign(err error) bool {
	switch {
	case f.isNamed:
		return false
	case f.role == dateFile:
		return f.date.IsZero()
	case f.role != textFile: // kubectl found nothing, or printed a table
		return errors.Is(err, kube.ErrNoObjects)
	case errors.Is(err, textfile.ErrNotText):
		return true
	}
	isKubectls := len(f.objects) > 0 || f.log != nil && clusterWords.MatchString(f.base)
	return err == nil && !f.isJujus && !isKubectls && f.failure == ""
}

// finish returns the files that were read, each once, in order of path.
func (c *collector) finish() []*file {
	slices.SortFunc(c.files, func(a, b *file) int {
		return cmp.Or(trueFirst(a.isOriginal(), b.isOriginal()), strings.Compare(a.path, b.path), cmp.Compare(a.sum, b.sum))
	})
	type content struct {
		base string
		sum  uint64
	}
	originals := map[content][]*file{}
	bases := map[string]bool{}
	var files []*file
	for _, f := range c.files {
		key := content{f.base, f.sum}
		if slices.ContainsFunc(originals[key], f.isCopyOf) {
			c.ledger.skip(isCopy, f.path)
			continue
		}
		f.name = c.ledger.root.name(f.path)
		originals[key], bases[f.base] = append(originals[key], f), true
		files = append(files, f)
	}
	for _, link := range c.links {
		if !bases[link.base] {
			c.ledger.fail(link.path, "is a link", "jtop follows none, and found no file of that name")
		}
	}
	slices.SortStableFunc(files, func(a, b *file) int { return strings.Compare(a.path, b.path) })
	return files
}

// isOriginal is true of the files that a collector links to. zip and cp -L turn those links into copies.
func (f *file) isOriginal() bool { return f.machine != "" || strings.HasSuffix(f.path, ".tailed") }

// isCopyOf takes a file of the same name and content. Two machines or two captures can each have one.
func (f *file) isCopyOf(original *file) bool {
	if f.log == nil {
		return f.home == original.home
	}
	return agree(f.machine, original.machine) && agree(f.entity, original.entity) && agree(f.model, original.model)
}
