// Command jtop watches a Juju model and says what is stuck, why, and what to run next.
package main

import (
	"context"
	"os"
)

func main() {
	ctx, lend := withSignals()
	h := host{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, environ: os.Environ(), lendTerminal: lend}
	os.Exit(run(ctx, os.Args[1:], h))
}

func run(ctx context.Context, args []string, h host) int {
	a := &app{host: h}
	root := newRootCommand(a)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	code := exitCode(err)
	if code != exitOK && code < exitInterrupted {
		a.warn(err)
	}
	if a.queue != nil {
		a.queue.flush()
	}
	return code
}
