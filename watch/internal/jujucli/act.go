package jujucli

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"

	"jtop/internal/action"
	"jtop/internal/redact"
	"jtop/model"
)

var (
	failureLine = regexp.MustCompile(
		`(?i)\b(error|cannot|failed|invalid|denied|not found|not valid|not supported|does not support)\b`)
	logLine        = regexp.MustCompile(`^\s*(\S+ )?(WARNING|INFO|DEBUG)\b`)
	lostConnection = regexp.MustCompile(`connection is shut down|connection reset|unexpected EOF`)
)

func (c *client) Act(ctx context.Context, admitted model.Action) (action.Result, error) {
	stdout, stderr, err := run(ctx, c.env, admitted.Args)
	if err != nil && (ctx.Err() != nil || wasCutShort(err, stderr)) {
		return action.Result{}, &action.Unanswered{Why: "juju did not finish"}
	}
	if err != nil {
		return action.Result{}, err
	}
	said := string(stdout) + "\n" + string(stderr)
	for line := range strings.Lines(said) {
		if tellsOfFailure(admitted.Verb, line) {
			// A value can run on over several lines, so it is hidden before the cut.
			rest := redact.Values(said[strings.Index(said, line):], valuesIn(admitted.Args)...)
			line, _, _ = strings.Cut(rest, "\n")
			return action.Result{}, fmt.Errorf("juju said: %s", model.Clean(strings.TrimSpace(line)))
		}
	}
	return action.Result{Output: string(stdout)}, nil
}

// tellsOfFailure judges a line from a juju that exited 0. retry-provisioning prints its failures in plain words and
// still does that. The other commands do not, and can echo a name or a value that has such a word in it.
func tellsOfFailure(verb model.Verb, line string) bool {
	if verb == model.Retry {
		return failureLine.MatchString(line) && !logLine.MatchString(line)
	}
	return strings.HasPrefix(line, "ERROR ")
}

// wasCutShort reports whether juju was killed or lost its connection, perhaps after it had sent the request.
func wasCutShort(err error, stderr []byte) bool {
	exit, ran := errors.AsType[*exec.ExitError](err)
	return ran && (!exit.Exited() || lostConnection.Match(stderr))
}
