package jujucli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"jtop/internal/juju"
	"jtop/internal/process"
	"jtop/internal/redact"
	"jtop/model"
	"jtop/watch/internal/source"
)

type noJujuError struct{}

func (noJujuError) Error() string {
	return "there is no juju command on the PATH; install Juju's client, or add its directory to the PATH"
}
func (noJujuError) Unwrap() error { return exec.ErrNotFound }

// Command prepares the juju command, with no shell. The error wraps exec.ErrNotFound.
func Command(ctx context.Context, environ, args []string) (*exec.Cmd, error) {
	path, err := exec.LookPath("juju")
	if err != nil {
		return nil, noJujuError{}
	}
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = environ
	return cmd, nil
}

// outputGrace is how long juju's output is read after it has exited. It must outlast a stall of a loaded machine, since
// what is unread by then is lost, and retry-provisioning reports a failure only there.
const outputGrace = 5 * time.Second

// run runs juju with no input and no terminal, so that it cannot prompt.
func run(ctx context.Context, env source.Env, args []string) (stdout, stderr []byte, err error) {
	cmd, err := Command(ctx, env.Environ, args)
	if err != nil {
		return nil, nil, err
	}
	out, errOut := &process.Output{Limit: juju.MaxReply}, &process.Output{Limit: 64 << 10}
	cmd.Stdout, cmd.Stderr = out, errOut
	cmd.WaitDelay = outputGrace
	process.Isolate(cmd)
	started := time.Now()
	err = cmd.Run()
	env.Debug.Debug("ran juju",
		"args", withoutValues(args), "took", time.Since(started), "bytes", len(out.Data), "error", err)
	// ErrWaitDelay means that it succeeded, but left a child that holds its output open.
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return out.Data, errOut.Data, nil
	}
	said := redact.Values(string(errOut.Data), valuesIn(args)...)
	return out.Data, errOut.Data, &failure{subcommand: args[0], stderr: stderrTail(said), exit: err}
}

// assignment splits an argument such as "port=3307", whose value must reach no log or timeline.
func assignment(arg string) (name, value string, is bool) {
	name, value, is = strings.Cut(arg, "=")
	return name, value, is && !strings.HasPrefix(name, "-")
}

func valuesIn(args []string) (values []string) {
	for _, arg := range args {
		if _, value, is := assignment(arg); is {
			values = append(values, value)
		}
	}
	return values
}

func withoutValues(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if name, _, is := assignment(arg); is {
			args[i] = name + "=" + redact.Marker
		}
	}
	return args
}

// stderrTail is the end of stderr, from its last ERROR if it has one.
func stderrTail(stderr string) string {
	const most = 600
	text := strings.TrimSpace(stderr)
	text = model.Clean(text[max(strings.LastIndex(text, "ERROR "), 0):]) // before the cut, which could split a secret
	return strings.ToValidUTF8(text[max(len(text)-most, 0):], "")
}

// failure is a run of juju that did not exit 0.
type failure struct {
	subcommand, stderr string
	exit               error
}

func (f *failure) Error() string {
	return fmt.Sprintf("juju %s failed: %s", f.subcommand, cmp.Or(f.stderr, f.exit.Error()))
}

var (
	rejectedLogin = regexp.MustCompile(`(?i)invalid entity name or password|unauthorized access|enter password|` +
		`not logged in|cannot get discharge|login expired|no credentials provided|fatal login error`)
	missingModel = regexp.MustCompile(`(?i)(model|controller) \S+ (not found|has been removed)|unknown model|` +
		`model not found|no controllers registered|no (selected|current) (model|controller)`)
	migratedModel = regexp.MustCompile(`(?i)model \S+ has been migrated`)
)

// Unwrap gives the failure the class that the same one has over the API.
func (f *failure) Unwrap() []error {
	switch {
	case rejectedLogin.MatchString(f.stderr):
		return []error{f.exit, juju.ErrRejected}
	case missingModel.MatchString(f.stderr):
		return []error{f.exit, juju.ErrModelGone}
	case migratedModel.MatchString(f.stderr):
		return []error{f.exit, juju.ErrMigrated}
	}
	return []error{f.exit}
}
