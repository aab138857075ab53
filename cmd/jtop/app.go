package main

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"jtop/internal/config"
	"jtop/internal/diagnose"
	"jtop/internal/record"
	"jtop/internal/redact"
	"jtop/internal/report"
	"jtop/model"
	"jtop/watch"
)

// app is one run of jtop: its host, its flags, and the user's configuration.
type app struct {
	host
	flags
	simulated bool
	// prompted is set once a login has written on the terminal.
	prompted atomic.Bool
	// queue, if set, takes all that is meant for stderr.
	queue *stderrQueue

	config   config.Dir
	settings config.Settings
	diagnose diagnose.Options
}

// messages is where jtop's own words go.
func (a *app) messages() io.Writer {
	if a.queue != nil {
		return a.queue
	}
	return a.stderr
}

func (a *app) warn(err error) { fmt.Fprintln(a.messages(), "jtop:", model.Clean(err.Error())) }

// configure reads the user's configuration, and lets the flags override it.
func (a *app) configure() (err error) {
	a.config = config.Locate(a.getenv)
	a.settings, err = a.config.Settings()
	if err != nil {
		return err
	}
	a.diagnose.Catalog, err = a.config.Catalog()
	if err != nil {
		return err
	}
	a.ascii = a.ascii || a.settings.ASCII || !a.localeIsUTF8()
	a.bell = a.bell || a.settings.Bell
	a.noMouse = a.noMouse || !a.settings.Mouse
	a.diagnose.Thresholds = a.settings.Thresholds
	if a.stuckAfter > 0 {
		a.diagnose.Thresholds = diagnose.UniformThresholds(time.Duration(a.stuckAfter))
	}
	if a.theme != "" && a.theme != config.AutoTheme {
		_, err = a.config.Theme(a.theme)
	}
	return err
}

// watchOptions describes the live source that the flags name. Call done when it is closed.
func (a *app) watchOptions(mode watch.Mode) (options watch.Options, done func(), err error) {
	options = watch.Options{
		Mode: mode, Environ: a.environ, Model: a.model, Controller: a.controller, ViaCLI: a.viaCLI,
		Namespace: a.namespace, Kubeconfig: a.kubeconfig, Context: a.context,
		Interval: time.Duration(a.interval), Record: a.record, ReadOnly: a.readOnlyReason, Simulated: a.simulated,
	}
	a.offerPrompts(&options)
	if a.debug == "" {
		return options, func() {}, nil
	}
	file, err := openDebugLog(a.debug)
	if err != nil {
		return options, nil, fmt.Errorf("cannot write the debug log: %w", err)
	}
	handler := slog.NewTextHandler(file, &slog.HandlerOptions{Level: slog.LevelDebug, ReplaceAttr: redact.Attr})
	options.Debug = slog.New(handler)
	options.Debug.Debug("started", "version", version())
	return options, func() { _ = file.Close() }, nil // every line has been written
}

func openDebugLog(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		if _, isRecording := record.Recognise(file); isRecording {
			return nil, errors.Join(errors.New(path+" is a recording; did you mean --record?"), file.Close())
		}
		if err := file.Chmod(0o600); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	return file, nil
}

func (a *app) readOnlyReason(controller string) string {
	switch {
	case a.readOnly:
		return "read-only (--read-only)"
	case a.settings.ReadOnly(controller):
		return "read-only (settings.yaml)"
	}
	return ""
}

// closeSession closes a session or a fleet, but never waits long for one: a stuck disk must not keep jtop from exiting.
func (a *app) closeSession(session io.Closer) {
	patience := 500 * time.Millisecond
	if a.record != "" { // only a recording has anything left to lose
		patience = 10 * time.Second
	}
	closed := make(chan error, 1)
	go func() { closed <- session.Close() }()
	select {
	case err := <-closed:
		if err != nil {
			a.warn(err)
		}
	case <-time.After(patience):
		if a.record != "" {
			a.warn(fmt.Errorf("the recording may be incomplete: %s was still being written after %s", a.record, patience))
		}
	}
}

func (a *app) write(document report.Document) error {
	if a.allRows {
		document.ShowAllRows()
	}
	if err := document.Write(a.stdout, a.format, a.ascii); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	return nil
}

// open opens a file by name, or standard input for "-". Call done when it has been read.
func (a *app) open(name string) (input watch.File, done func(), err error) {
	if name == "-" {
		return watch.File{Reader: a.stdin, Name: inputName(name)}, func() {}, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return input, nil, fmt.Errorf("cannot %w", err)
	}
	input = watch.File{Reader: file, Name: name}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		input.ModTime = info.ModTime()
	}
	return input, func() { _ = file.Close() }, nil // it was only read
}

func inputName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}

func examples(lines ...string) string { return "  " + strings.Join(lines, "\n  ") }
