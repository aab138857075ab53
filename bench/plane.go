//go:build linux

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// plane is a real Kubernetes control plane with no nodes, so that its pods stay Pending.
type plane struct {
	*lab
	bin        string
	kubeconfig []byte
	script     *exec.Cmd
	// stdin closes when this process ends, however it ends, and the script then stops.
	stdin io.Closer
}

func (l *lab) startPlane() (*plane, error) {
	if os.Getenv("JTOP_KUBE_BIN") == "" {
		return nil, errors.New("it needs Kubernetes and k9s: " +
			"run `make bench`, or set JTOP_KUBE_BIN to a directory that has them")
	}
	bin, err := filepath.Abs(os.Getenv("JTOP_KUBE_BIN"))
	if err != nil {
		return nil, err
	}
	h, err := l.newHome()
	if err != nil {
		return nil, err
	}
	// It is never killed, as it has its own children to stop.
	script := h.command(context.Background(), filepath.Join(l.root, "scripts", "control-plane.sh"), "run", h.path("plane"))
	script.Env = append(script.Env, "JTOP_KUBE_BIN="+bin, "PATH="+os.Getenv("PATH"))
	script.Stderr = os.Stderr
	stdin, err := script.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := script.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := script.Start(); err != nil {
		return nil, err
	}
	p := &plane{lab: l, bin: bin, script: script, stdin: stdin}
	path, err := bufio.NewReader(output).ReadString('\n')
	if err == nil {
		p.kubeconfig, err = os.ReadFile(strings.TrimSpace(path))
	}
	if err != nil {
		p.close()
		return nil, fmt.Errorf("the control plane did not start: %w", err)
	}
	return p, nil
}

func (p *plane) close() {
	_ = p.stdin.Close()
	_ = p.script.Wait() // it has said what went wrong, if anything did
}

// newUser returns a home with the cluster's kubeconfig, in which k9s does not look for updates.
func (p *plane) newUser() (home, error) {
	h, err := p.newHome()
	if err != nil {
		return h, err
	}
	return h, errors.Join(
		os.WriteFile(h.path("kubeconfig"), p.kubeconfig, 0o600),
		os.MkdirAll(h.path("config/k9s"), 0o700),
		os.WriteFile(h.path("config/k9s/config.yaml"), []byte("k9s:\n  skipLatestRevCheck: true\n"), 0o600))
}

const pendingPods = `
{apiVersion: v1, kind: Namespace, metadata: {name: %[1]s}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: %[1]s, namespace: %[1]s}, spec: {replicas: %[2]d,
  selector: {matchLabels: {app: %[1]s}},
  template: {metadata: {labels: {app: %[1]s}}, spec: {containers: [{name: app, image: never-pulled}]}}}}
`

// fill makes a namespace of pods named after it, and waits until the scheduler has turned down every one.
func (p *plane) fill(ctx context.Context, namespace string, pods int) error {
	h, err := p.newUser()
	if err != nil {
		return err
	}
	kubectl := func(input string, args ...string) (string, error) {
		cmd := h.command(ctx, filepath.Join(p.bin, "kubectl"), args...)
		cmd.Stdin = strings.NewReader(input)
		output, err := cmd.CombinedOutput()
		if err != nil {
			return "", fmt.Errorf("kubectl %s: %w: %s", args[0], err, output)
		}
		return string(output), nil
	}
	if _, err := kubectl(fmt.Sprintf(pendingPods, namespace, pods), "create", "-f", "-"); err != nil {
		return err
	}
	for deadline := time.Now().Add(5 * p.patience); ; {
		if err := sleep(ctx, 3*time.Second); err != nil {
			return err
		}
		listing, err := kubectl("", "get", "--raw", "/api/v1/namespaces/"+namespace+"/pods")
		refused := strings.Count(listing, `"reason":"Unschedulable"`)
		if err != nil || refused == pods {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("only %d of %d pods became unschedulable", refused, pods)
		}
	}
}
