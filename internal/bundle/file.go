package bundle

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan"
	"jtop/internal/kube"
	"jtop/internal/record"
	"jtop/internal/status"
	"jtop/model"
)

// file is what has been read from one member.
type file struct {
	class
	// path is the archive.Member's, and name the same less the bundle's root.
	path, name string
	modTime    time.Time
	// isNamed marks a file that the user named.
	isNamed bool
	// sum tells copies, and isJujus that it is of Juju's by its name or its content.
	sum     uint64
	isJujus bool
	// isUsed is set once it has been given to a model.
	isUsed bool

	status *status.Status
	// lines has where the status speaks of each entity. failure is what a status's file has in place of one.
	lines   map[model.Key]int
	failure string
	log     *logscan.Log
	units   []string
	objects []kube.SavedObject
	date    time.Time
}

const (
	headSize = 1 << 10
	// These bound what is kept of a text to find lines of its status in. Past them, evidence gives its first line.
	mostKeptOfStatus, mostKeptOfText = 32 << 20, 2 << 20
)

var (
	errRecording = errors.New("it is a jtop recording; use `jtop replay`")
	errorLine    = regexp.MustCompile(`(?m)^ERROR .{1,300}`)
)

func (f *file) decode(r io.Reader) (io.Reader, error) {
	text, err := status.Decode(r)
	if err == nil && f.fromRuntime {
		text = withoutRuntimePrefix(text)
	}
	return text, err
}

// read keeps what came before an error.
func (f *file) read(r io.Reader, signatures *catalog.Catalog) error {
	text, err := f.decode(r)
	if err != nil {
		return err
	}
	switch f.role {
	case statusFile:
		f.isJujus = true
		return f.readStatus(text, mostKeptOfStatus, discard)
	case logFile:
		return f.readLog(text, signatures)
	case objectsFile:
		return f.readObjects(text)
	case dateFile:
		return f.readDate(text)
	}
	return f.readText(text, signatures)
}

func discard(r io.Reader) error {
	_, err := io.Copy(io.Discard, r)
	return err
}

// readText reads a file whose name does not say what it holds.
func (f *file) readText(text io.Reader, signatures *catalog.Catalog) error {
	text, isRecording := record.Recognise(text)
	if isRecording {
		return errRecording
	}
	buffered := bufio.NewReader(text)
	if head, _ := buffered.Peek(headSize); kube.LooksSaved(head) { // the next reader meets any error too
		return f.readObjects(buffered)
	}
	if slices.Contains([]string{".json", ".yaml", ".yml"}, path.Ext(f.base)) && !f.isNamed {
		return f.readStatus(buffered, mostKeptOfStatus, discard)
	}
	beyondStatus := new(anyText)
	err := f.readStatus(buffered, mostKeptOfText, func(rest io.Reader) error {
		return f.readLog(io.TeeReader(rest, beyondStatus), signatures)
	})
	if !beyondStatus.found {
		f.log = nil
	}
	return err
}

// readStatus takes the status out of a text, and gives what is left to readRest.
func (f *file) readStatus(text io.Reader, mostKept int, readRest func(io.Reader) error) error {
	kept := &firstBytes{most: mostKept}
	extractor := status.Extract(io.TeeReader(text, kept), f.modTime)
	readErr := readRest(extractor)
	read, found, err := extractor.Status()
	switch {
	case found:
		f.status, f.isJujus = &read, true
		f.lines = status.Locate(kept.String(), extractor.Line(), read.Entities)
	case f.role == statusFile:
		f.failure = cmp.Or(errorLine.FindString(kept.String()), strings.Join(read.Notes, "; "), "it holds no status")
	case statusWords.MatchString(f.base):
		f.failure = strings.Join(read.Notes, "; ")
	}
	return cmp.Or(err, readErr)
}

func (f *file) readLog(text io.Reader, signatures *catalog.Catalog) (err error) {
	mention := f.signOfJuju()
	source := logscan.Source{File: f.path, Kind: f.kind, Entity: f.entity}
	f.log, err = logscan.Scan(io.TeeReader(text, mention), signatures, source)
	f.units = f.log.Units()
	f.isJujus = mention.found
	return err
}

// signOfJuju is what shows a log to be Juju's, where its name does not.
func (f *file) signOfJuju() *mention {
	switch {
	case f.isNamed:
	case f.pod != "": // any StatefulSet's pod is named like a unit, and may run on a host named "juju-1a2b3c-0"
		return &mention{words: []string{"[container-agent]", " juju.", " juju-log "}}
	case f.kind == logscan.Paste, f.kind == logscan.CloudInit:
		return &mention{words: []string{"juju", "Juju", "hook failed"}}
	}
	return &mention{found: true}
}

func (f *file) readObjects(text io.Reader) (err error) {
	f.objects, err = kube.ReadSaved(text, f.path)
	f.isJujus = f.isNamed || slices.ContainsFunc(f.objects, func(o kube.SavedObject) bool { return o.IsJujus() })
	return err
}

// readDate reads what date prints in the usual locales, if that is in UTC. The name of any other zone is ambiguous.
func (f *file) readDate(text io.Reader) error {
	line, err := io.ReadAll(io.LimitReader(text, headSize))
	for _, layout := range []string{
		"Mon Jan _2 15:04:05 UTC 2006", "Mon 02 Jan 2006 03:04:05 PM UTC", "Mon Jan _2 03:04:05 PM UTC 2006",
	} {
		if date, err := time.Parse(layout, string(bytes.TrimSpace(line))); err == nil {
			f.date = date
		}
	}
	return err
}
