package main

import (
	"cmp"
	"io"
	"os"
	"runtime"
	"strings"

	"jtop/internal/environ"

	"golang.org/x/term"
)

// host is what jtop is given by whoever runs it.
type host struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	environ        []string
	lendTerminal   func() (back func())
}

func (h host) getenv(name string) string { return environ.List(h.environ).Get(name) }

// canDraw reports whether a stream is a terminal that takes escape sequences.
func (h host) canDraw(stream any) bool {
	_, isTerminal := terminal(stream)
	return isTerminal && h.getenv("TERM") != "dumb"
}

// localeIsUTF8 is false only if the environment names a locale that is not. One that names none, as is usual in a
// container, says nothing of the terminal. A Windows console takes Unicode whatever these variables say.
func (h host) localeIsUTF8() bool {
	locale := strings.ToLower(cmp.Or(h.getenv("LC_ALL"), h.getenv("LC_CTYPE"), h.getenv("LANG")))
	if locale == "" || runtime.GOOS == "windows" {
		return true
	}
	return strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8")
}

// sharesStderr reports whether stdout is the same terminal or pipe as stderr, so that they stall together.
func (h host) sharesStderr() bool {
	stdout, stderr := stat(h.stdout), stat(h.stderr)
	if stdout == nil || stderr == nil {
		return false
	}
	return os.SameFile(stdout, stderr) && !stdout.Mode().IsRegular()
}

// stat describes the file behind a stream, or returns nil.
func stat(stream any) os.FileInfo {
	file, isFile := stream.(*os.File)
	if !isFile {
		return nil
	}
	info, err := file.Stat()
	if err != nil {
		return nil
	}
	return info
}

// terminal returns a stream's descriptor, if it is a terminal.
func terminal(stream any) (fd int, is bool) {
	file, isFile := stream.(*os.File)
	if !isFile {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}
