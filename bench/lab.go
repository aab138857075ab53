//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"jtop/internal/clock"
	"jtop/internal/juju"
)

// lab is what every experiment works with.
type lab struct {
	// root is the checkout, and dir a scratch directory.
	root, dir string
	jtop      string
	// patience is how long anything may take to appear.
	patience time.Duration
}

// newLab builds jtop as it is shipped, unless it is given one.
func newLab(ctx context.Context, dir, jtop string) (*lab, error) {
	module, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "jtop").Output()
	if err != nil {
		return nil, fmt.Errorf("cannot find the checkout (%w): run this from within it", err)
	}
	l := &lab{root: strings.TrimSpace(string(module)), dir: dir, jtop: jtop, patience: time.Minute}
	if jtop != "" {
		return l, nil
	}
	l.jtop = filepath.Join(dir, "jtop")
	build := exec.CommandContext(ctx, "go", "build",
		"-trimpath", "-buildvcs=false", "-ldflags", "-s -w", "-o", l.jtop, "./cmd/jtop")
	build.Dir, build.Env = l.root, append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("cannot build jtop: %w\n%s", err, output)
	}
	return l, nil
}

// home is a child's own directory. A child sees none of the user's settings, credentials or environment.
type home string

func (l *lab) newHome() (home, error) {
	dir, err := os.MkdirTemp(l.dir, "home-")
	return home(dir), err
}

func (h home) path(name string) string { return filepath.Join(string(h), name) }

func (h home) store() (*juju.Store, error) {
	environment := map[string]string{"JUJU_DATA": h.path("juju"), "HOME": string(h)}
	return juju.LoadStore(func(name string) string { return environment[name] })
}

func (h home) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = []string{
		"PATH=/usr/bin:/bin", "USER=bench", "LANG=C.UTF-8", "TERM=xterm-256color", "COLORTERM=truecolor",
		"HOME=" + string(h), "TMPDIR=" + string(h), "JUJU_DATA=" + h.path("juju"), "KUBECONFIG=" + h.path("kubeconfig"),
	}
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		cmd.Env = append(cmd.Env, "XDG_"+kind+"_HOME="+h.path(strings.ToLower(kind)))
	}
	return cmd
}

func describeMachine() string {
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // the description does without what cannot be read
	load, _ := os.ReadFile("/proc/loadavg")
	if name := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); name != nil {
		processor = string(name[1])
	}
	lastMinute, _, _ := strings.Cut(string(load), " ")
	return fmt.Sprintf("%s, %d cores, %s, load average %s at the start",
		processor, runtime.NumCPU(), runtime.Version(), lastMinute)
}

// sleep is clock.Sleep for those that must pass on why they were interrupted.
func sleep(ctx context.Context, d time.Duration) error {
	if !clock.Sleep(ctx, d) {
		return context.Cause(ctx)
	}
	return nil
}
