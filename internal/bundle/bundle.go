// Package bundle reads crashdumps, sosreports and folders of logs, and sorts what is in them into models.
// It opens only the files on its allow-list, which are in classify.go and loose.go, and those that the user names.
package bundle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"jtop/internal/archive"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan"
	"jtop/internal/status"
	"jtop/model"
)

// Bundle is all that was found in some files, folders and archives. Their order changes nothing.
// Files are named from the directory that holds them all, so that an archive and its unpacked folder agree.
type Bundle struct {
	// Models are in order of name. There is at least one.
	Models  []*Model
	Account Account

	inputs []archive.Input
	// opened has the files that were used, by name.
	opened map[string]*file
}

// Model is what a bundle holds of one model. Logs that belong to no status make up a model with no name.
type Model struct {
	// Name tells the model from the bundle's others, as "controller:owner/name" less what is unknown.
	Name string
	// Status is the best copy, with Meta.File set and the objects of the model's namespace among its entities.
	// Without HasStatus it has only those objects, and a Meta that says what the paths do.
	Status    status.Status
	HasStatus bool
	// Unread says why the collector could not get the status, if it tried and failed.
	Unread string
	Logs   logscan.Result
	// LogFiles are in order of name.
	LogFiles []LogFile

	// places has where each entity is spoken of. One with no Text stands for the entity as a whole, and is last.
	places map[model.Key][]logscan.Quote
}

// LogFile is a log that Open can read again.
type LogFile struct {
	logscan.Source
	// Units are those that it has lines of.
	Units []string
}

// Options say how to read a bundle. Progress may be nil.
type Options struct {
	Catalog  *catalog.Catalog
	Progress *archive.Progress
}

// ErrNothing is in the error for a bundle in which nothing is of Juju's.
var ErrNothing = errors.New("found nothing of Juju's")

// Read reads the inputs as one body of evidence. What is damaged is left out, with a notice in the Account.
func Read(ctx context.Context, inputs []archive.Input, options Options) (*Bundle, error) {
	inputs = slices.SortedFunc(slices.Values(inputs), func(a, b archive.Input) int {
		return strings.Compare(a.Path, b.Path)
	})
	inputs = slices.CompactFunc(inputs, func(a, b archive.Input) bool { return a.Path == b.Path })
	c := newCollector(options.Catalog)
	if err := archive.Walk(ctx, inputs, c, archive.Options{Progress: options.Progress}); err != nil {
		return nil, err
	}
	files := c.finish()
	if !slices.ContainsFunc(files, func(f *file) bool { return f.isJujus }) {
		return nil, nothingIn(inputs, c.ledger.account(nil))
	}
	b := &Bundle{inputs: inputs, opened: map[string]*file{}}
	for _, g := range gather(files) {
		b.Models = append(b.Models, g.model(c.ledger.root))
	}
	for _, f := range files {
		b.opened[f.name] = f
	}
	b.Account = c.ledger.account(files)
	return b, nil
}

func nothingIn(inputs []archive.Input, account Account) error {
	where := inputs[0].Path
	if len(inputs) > 1 {
		where = fmt.Sprintf("any of the %d paths", len(inputs))
	}
	reasons := account.Notices
	if len(reasons) > mostExamples { // they often all say the same, as of an encrypted zip
		reasons = append(reasons[:1:1], "other files could not be read either")
	}
	if len(reasons) == 0 {
		for _, t := range account.Skipped {
			reasons = append(reasons, fmt.Sprintf("%d %s, such as %s", t.Files, t.What, t.Examples[0]))
		}
		reasons = append(reasons, "jtop finds statuses, logs and Kubernetes objects by their usual names, "+
			"so name any other file itself")
	}
	return fmt.Errorf("%w in %s: %s", ErrNothing, where, strings.Join(reasons, "; "))
}

// Open reads one of the bundle's logs again, by the name that evidence and LogFiles give it.
// Its lines have the numbers that evidence gives, but have not been through model.Clean.
func (b *Bundle) Open(ctx context.Context, name string, read func(text io.Reader) error) error {
	f := b.opened[name]
	if f == nil || f.log == nil {
		return fmt.Errorf("the bundle has no log %s", name)
	}
	return archive.Reopen(ctx, b.inputs, f.path, func(r io.Reader) error {
		text, err := f.decode(r)
		if err != nil {
			return err
		}
		return read(text)
	})
}

// Find returns the model that a name such as "openstack", "admin/openstack" or "prod:openstack" means.
func (b *Bundle) Find(name string) (*Model, error) {
	var all, matching []string
	var found *Model
	for _, m := range b.Models {
		if m.Name == name {
			return m, nil
		}
		if m.Name != "" {
			all = append(all, m.Name)
		}
		if m.answersTo(name) {
			found, matching = m, append(matching, m.Name)
		}
	}
	switch {
	case len(matching) == 1:
		return found, nil
	case len(matching) > 1:
		return nil, fmt.Errorf("%q could be any of %s; give its full name", name, strings.Join(matching, ", "))
	case len(all) == 0:
		return nil, fmt.Errorf("the bundle has no model %q: it has no status, and its logs name no model", name)
	}
	return nil, fmt.Errorf("the bundle has no model %q; it has %s", name, strings.Join(all, ", "))
}

func (m *Model) answersTo(name string) bool {
	var controller, owner string
	if before, after, found := strings.Cut(name, ":"); found {
		controller, name = before, after
	}
	if before, after, found := strings.Cut(name, "/"); found {
		owner, name = before, after
	}
	meta := &m.Status.Meta
	return meta.Name == name && agree(controller, meta.Controller) && agree(owner, meta.Owner)
}

// agree reports whether two parts of a name are the same, as far as they are known.
func agree(a, b string) bool { return a == "" || b == "" || a == b }

// Locate says where a piece of evidence about an entity is. file is empty if that is not known.
func (m *Model) Locate(key model.Key, evidence string) (file string, line int) {
	for _, place := range m.places[key] {
		if strings.Contains(evidence, place.Text) {
			return place.File, place.Line
		}
	}
	return "", 0
}

// captureTime is when sos ran on the machine that a home is of, or zero.
func captureTime(files []*file, home string) time.Time {
	for _, f := range files {
		if f.role == dateFile && f.home == home {
			return f.date
		}
	}
	return time.Time{}
}
