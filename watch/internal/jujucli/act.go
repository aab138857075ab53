package jujucli

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"

	"jtop/internal/action"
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
	// retry-provisioning prints its failures and still exits 0.
	for line := range strings.Lines(string(stdout) + "\n" + string(stderr)) {
		if failureLine.MatchString(line) && !logLine.MatchString(line) {
			return action.Result{}, fmt.Errorf("juju said: %s", model.Clean(strings.TrimSpace(line)))
		}
	}
	return action.Result{Output: string(stdout)}, nil
}

// wasCutShort reports whether juju was killed or lost its connection, perhaps after it had sent the request.
func wasCutShort(err error, stderr []byte) bool {
	exit, ran := errors.AsType[*exec.ExitError](err)
	return ran && (!exit.Exited() || lostConnection.Match(stderr))
}
