package bundle

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// untilError ends where its source fails, and keeps the error. Decoders that met it would drop what they had buffered.
type untilError struct {
	source io.Reader
	err    error
}

func (u *untilError) Read(p []byte) (int, error) {
	n, err := u.source.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		u.err, err = err, io.EOF
	}
	return n, err
}

// firstBytes is a writer that keeps the start of what it is given.
type firstBytes struct {
	kept strings.Builder
	most int
}

func (f *firstBytes) Write(p []byte) (int, error) {
	f.kept.Write(p[:min(len(p), f.most-f.kept.Len())])
	return len(p), nil
}

func (f *firstBytes) String() string { return f.kept.String() }

// anyText is a writer that notes whether it is given more than white space.
type anyText struct{ found bool }

func (a *anyText) Write(p []byte) (int, error) {
	a.found = a.found || len(bytes.TrimSpace(p)) > 0
	return len(p), nil
}

// mention is a writer that notes whether a text has any of some words in it.
type mention struct {
	words []string
	found bool
	// tail is the end of the last write, in which a word may have begun.
	tail []byte
}

func (m *mention) Write(p []byte) (int, error) {
	const longestWord = 32
	if !m.found {
		m.tail = append(m.tail, p...)
		m.found = slices.ContainsFunc(m.words, func(word string) bool { return bytes.Contains(m.tail, []byte(word)) })
		m.tail = slices.Delete(m.tail, 0, max(0, len(m.tail)-longestWord))
	}
	return len(p), nil
}

// runtimePrefix is what containerd puts before each line in /var/log/pods.
var runtimePrefix = regexp.MustCompile(`^\S+ std(?:out|err) [FP] `)

func withoutRuntimePrefix(text io.Reader) io.Reader {
	return &prefixCutter{lines: bufio.NewReaderSize(text, 64<<10)}
}

type prefixCutter struct {
	lines *bufio.Reader
	// ready is what is left of the last line, and err what came with it.
	ready []byte
	err   error
}

func (c *prefixCutter) Read(p []byte) (int, error) {
	for len(c.ready) == 0 {
		if c.err != nil && c.err != bufio.ErrBufferFull { //nolint:errorlint // ReadSlice returns it as it is
			return 0, c.err
		}
		c.ready, c.err = c.lines.ReadSlice('\n')
		c.ready = c.ready[len(runtimePrefix.Find(c.ready)):]
	}
	n := copy(p, c.ready)
	c.ready = c.ready[n:]
	return n, nil
}
