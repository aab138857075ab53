package jujucli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"

	"jtop/internal/action"
	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/follow"
	"jtop/watch/internal/source"
)

// client is a follow.Conn that runs juju for each call, and so never breaks.
type client struct {
	env source.Env

	// These belong to Status, which is never called twice at once. After storage has been refused, the table is read
	// until retryJSON.
	storageRefusal string
	retryJSON      time.Time

	mu sync.Mutex
	// model is the value of -m. It is pinned by the first status, so that `juju switch` cannot move jtop.
	model string
}

func (c *client) modelFlag() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.model
}

func (c *client) pin(meta *model.Meta) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, name, _ := strings.Cut(c.model, ":"); name == "" && meta.Controller != "" {
		prefix := meta.Controller + ":"
		c.model = prefix + cmp.Or(strings.TrimPrefix(c.model, prefix), meta.Name)
	}
}

func (c *client) Describe(meta *model.Meta) {
	controller, name, qualified := strings.Cut(c.modelFlag(), ":")
	if !qualified {
		controller, name = "", controller
	}
	follow.SetName(meta, controller, name)
}

func (*client) Serve(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func (*client) WatchAll(context.Context) (*juju.Watcher, error) { return nil, errors.ErrUnsupported }

func (*client) Close() {}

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
