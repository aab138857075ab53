// Command jtop watches a Juju model and says what is stuck, why, and what to run next.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"jtop/model"
)

func main() {
	ctx, lend := withSignals()
	os.Exit(run(ctx, os.Args[1:], host{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, environ: os.Environ(), lendTerminal: lend}))
}

func run(ctx context.Context, args []string, h host) int {
	root := newRootCommand(&app{host: h})
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	code := exitCode(err)
	if code != exitOK && code < exitInterrupted {
		h.warn(err)
	}
	return code
}

// host is what jtop is given by whoever runs it.
type host struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	environ        []string
	lendTerminal   func() (back func())
}

func (h host) warn(err error) { fmt.Fprintln(h.stderr, "jtop:", model.Clean(err.Error())) }

func (h host) getenv(name string) string {
	for _, entry := range slices.Backward(h.environ) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

// terminal returns a stream's descriptor, if it is a terminal.
func terminal(stream any) (fd int, is bool) {
	file, isFile := stream.(*os.File)
	if !isFile {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}
