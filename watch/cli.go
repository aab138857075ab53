package watch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"jtop/internal/juju"
	"jtop/internal/status"
	"jtop/model"
)

// cliBackend gets in by running the juju command.
type cliBackend struct {
	environ []string
	debug   *slog.Logger

	mu sync.Mutex
	// model is the value of -m. It is pinned by the first status, so that `juju switch` cannot move jtop.
	model string
}

func (c *cliBackend) modelFlag() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.model
}

func (c *cliBackend) pin(meta *model.Meta) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, name, _ := strings.Cut(c.model, ":"); name == "" && meta.Controller != "" {
		c.model = meta.Controller + ":" + cmp.Or(strings.TrimPrefix(c.model, meta.Controller+":"), meta.Name)
	}
}

var errNoJuju = errors.New("there is no juju command on the PATH; install Juju's client, or add its directory to the PATH")

func (c *cliBackend) describe(meta *model.Meta) {
	controller, name, qualified := strings.Cut(c.modelFlag(), ":")
	if !qualified {
		controller, name = "", controller
	}
	nameAfter(meta, juju.Target{Controller: juju.Controller{Name: controller}, Model: juju.Model{Name: name}})
}

func (c *cliBackend) status(ctx context.Context) (reading, error) {
	args := []string{"status", "--format=json"}
	if name := c.modelFlag(); name != "" {
		args = []string{"status", "-m", name, "--format=json"}
	}
	stdout, _, err := c.run(ctx, args)
	if err != nil {
		return reading{}, err
	}
	received := time.Now()
	read, err := status.Read(bytes.NewReader(stdout), received)
	if err != nil {
		return reading{}, fmt.Errorf("cannot read the output of juju status: %w", err)
	}
	if read.Meta.Name == "" {
		return reading{}, errors.New("the output of juju status names no model") // it is not an empty one
	}
	c.pin(&read.Meta)
	return reading{
		meta: read.Meta, entities: slices.Values(read.Entities), unreadable: read.Unreadable, notes: read.Notes,
		received: received, controllerTime: controllerTime(stdout, received),
	}, nil
}

// controllerTime dates the status's timestamp, which is only a time of day, as the one nearest to ours.
func controllerTime(output []byte, near time.Time) time.Time {
	var top struct {
		Controller struct {
			Timestamp string `json:"timestamp"`
		} `json:"controller"`
	}
	if json.Unmarshal(output, &top) != nil {
		return time.Time{}
	}
	for _, layout := range []string{"15:04:05Z07:00", time.TimeOnly} {
		if clock, err := time.Parse(layout, top.Controller.Timestamp); err == nil {
			const day = 24 * time.Hour
			sinceMidnight := func(t time.Time) time.Duration { return t.Sub(t.Truncate(day)) }
			offset := sinceMidnight(clock) - sinceMidnight(near)
			return near.Add(offset - offset.Round(day))
		}
	}
	return time.Time{}
}

func (c *cliBackend) act(ctx context.Context, action model.Action) error {
	stdout, stderr, err := c.run(ctx, action.Args)
	var exit *exec.ExitError
	switch {
	case err != nil && ctx.Err() != nil || errors.As(err, &exit) && (!exit.Exited() || lostConnection.Match(stderr)):
		return fmt.Errorf("%w: juju did not finish", model.ErrOutcomeUnknown)
	case err != nil:
		return err
	}
	// retry-provisioning prints its failures and still exits 0.
	for line := range strings.Lines(string(stdout) + "\n" + string(stderr)) {
		if failure.MatchString(line) && !notice.MatchString(line) {
			return fmt.Errorf("juju said: %s", model.Clean(strings.TrimSpace(line)))
		}
	}
	return nil
}

var (
	failure        = regexp.MustCompile(`(?i)\b(error|cannot|failed|invalid|denied|not found|not valid|not supported|does not support)\b`)
	notice         = regexp.MustCompile(`^\s*(\S+ )?(WARNING|INFO|DEBUG)\b`)
	lostConnection = regexp.MustCompile(`connection is shut down|connection reset|unexpected EOF`)
	rejectedLogin  = regexp.MustCompile(`(?i)invalid entity name or password|unauthorized access|enter password|not logged in|cannot get discharge|login expired|no credentials provided`)
	missingModel   = regexp.MustCompile(`(?i)(model|controller) \S+ (not found|has been removed)|unknown model|model not found|no controllers registered|no (selected|current) (model|controller)`)
)

// run runs juju with no shell and no input, so that it cannot prompt.
func (c *cliBackend) run(ctx context.Context, args []string) (stdout, stderr []byte, err error) {
	cmd, err := jujuCommand(ctx, c.environ, args)
	if err != nil {
		return nil, nil, err
	}
	out, complaints := &boundedBuffer{room: juju.MaxReply}, &boundedBuffer{room: 64 << 10}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = out, complaints, 200*time.Millisecond
	isolate(cmd)
	started := time.Now()
	err = cmd.Run()
	c.debug.Debug("ran juju", "args", args, "took", time.Since(started), "bytes", len(out.data), "error", err)
	if errors.Is(err, exec.ErrWaitDelay) { // it succeeded, but left a child that holds its output open
		err = nil
	}
	if err != nil {
		err = cliError{args[0], lastWords(complaints.data), err}
	}
	return out.data, complaints.data, err
}

func jujuCommand(ctx context.Context, environ, args []string) (*exec.Cmd, error) {
	path, err := exec.LookPath("juju")
	if err != nil {
		return nil, errNoJuju
	}
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = environ
	return cmd, nil
}

// lastWords is the end of a program's complaints, from its last ERROR if it has one.
func lastWords(stderr []byte) string {
	const most = 600
	text := strings.TrimSpace(string(stderr))
	text = text[max(strings.LastIndex(text, "ERROR "), 0):]
	return model.Clean(text[max(len(text)-most, 0):])
}

type cliError struct {
	command, words string
	err            error
}

func (e cliError) Error() string {
	return fmt.Sprintf("juju %s failed: %s", e.command, cmp.Or(e.words, e.err.Error()))
}

func (e cliError) Unwrap() []error {
	switch {
	case rejectedLogin.MatchString(e.words):
		return []error{e.err, juju.ErrRejected}
	case missingModel.MatchString(e.words):
		return []error{e.err, juju.ErrModelGone}
	}
	return []error{e.err}
}

// boundedBuffer drops what it has no room for.
type boundedBuffer struct {
	data []byte
	room int
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	b.data = append(b.data, p[:min(len(p), b.room-len(b.data))]...)
	return len(p), nil
}

func (*cliBackend) history(context.Context, juju.HistoryKind, string, int) ([]juju.HistoryEntry, error) {
	return nil, unsupportedError("--via-cli does not read status history; run juju show-status-log")
}

func (c *cliBackend) log(_ context.Context, query juju.LogQuery, _ func(juju.LogRecord)) error {
	args := []string{"debug-log", "-m", c.modelFlag(), "--replay"}
	for _, tag := range query.Entities {
		args = append(args, "--include", tag)
	}
	return unsupportedError("--via-cli does not read logs; run " + model.Action{Args: args}.Command())
}

type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }
func (unsupportedError) Unwrap() error   { return errors.ErrUnsupported }

func (*cliBackend) watcher() func(context.Context) (*juju.Watcher, error) { return nil }
func (*cliBackend) broken() <-chan struct{}                               { return nil }
func (*cliBackend) cause() error                                          { return nil }
func (*cliBackend) close()                                                {}
