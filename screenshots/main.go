// Screenshots builds jtop, plays its demo on an emulated terminal and saves what it drew into screenshots/.
// Name pictures to make only those: go run ./screenshots logs.png
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "screenshots:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, names []string) error {
	if runtime.GOOS == "windows" {
		return errors.New("this needs a Unix pty; run it on Linux, macOS or WSL")
	}
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	root, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "jtop").Output()
	if err != nil {
		return fmt.Errorf("cannot find jtop's source; run this inside its checkout: %w", err)
	}
	scratch, err := os.MkdirTemp("", "jtop-screenshots")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	binary := filepath.Join(scratch, "bin", "jtop")
	if out, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "jtop/cmd/jtop").CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build jtop: %w\n%s", err, out)
	}
	for _, p := range chosen {
		file, err := p.take(ctx, binary, scratch)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		path := filepath.Join(strings.TrimSpace(string(root)), "screenshots", p.name)
		if err := os.WriteFile(path, file, 0o644); err != nil {
			return err
		}
		fmt.Printf("%-16s %4d KB\n", p.name, len(file)/1000)
	}
	return nil
}

func choose(names []string) ([]picture, error) {
	all := pictures()
	var known []string
	for _, p := range all {
		known = append(known, p.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no picture is called %q; choose from %s", name, strings.Join(known, ", "))
		}
	}
	if len(names) == 0 {
		return all, nil
	}
	return slices.DeleteFunc(all, func(p picture) bool { return !slices.Contains(names, p.name) }), nil
}

// take plays the picture's script and returns its file.
func (p picture) take(ctx context.Context, binary, home string) ([]byte, error) {
	t, err := startTerminal(ctx, p, binary, home)
	if err != nil {
		return nil, err
	}
	defer t.close()
	for _, step := range p.script {
		if err := step(t); err != nil {
			return nil, err
		}
	}
	encode := encodePNG
	if p.animated() {
		encode = encodeGIF
	}
	file, err := encode(t.film)
	if err == nil && len(file) >= p.sizeLimit() {
		return nil, fmt.Errorf("%d bytes, but it must be under %d; give it fewer rows or a shorter script",
			len(file), p.sizeLimit())
	}
	return file, err
}
