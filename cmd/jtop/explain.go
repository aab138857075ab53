package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/internal/record"
	"jtop/internal/report"
	"jtop/internal/status"
	"jtop/watch"
)

func newExplainCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [FILE|-]",
		Short: "Diagnose a log, an error message or a pasted status",
		Long: "Reads bootstrap output, juju debug-log, kubectl events, a single error line, " +
			"a status, or a bug report with any of\n" +
			"them in it, and names the root cause. It reads standard input by default, and exits 0 whatever it finds.",
		Example: examples(
			"juju bootstrap microk8s --debug 2>&1 | jtop explain",
			"jtop explain ci-job.log.gz --format markdown"),
		Args: arguments(0, 1, "reads one FILE; give it several with `cat FILES | jtop explain`"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.configure(); err != nil {
				return err
			}
			name := append(args, "-")[0]
			if _, typed := terminal(a.stdin); typed && name == "-" {
				fmt.Fprintln(a.stderr, "Paste the text, then press Enter and Ctrl-D.")
			}
			document, err := interruptible(cmd.Context(), func() (report.Document, error) { return a.explain(name) })
			if err != nil {
				return err
			}
			return a.write(document)
		},
	}
	a.addFormatFlag(cmd)
	a.addAsOfFlag(cmd)
	return cmd
}

func (a *app) explain(name string) (report.Document, error) {
	file, done, err := a.open(name)
	if err != nil {
		return report.Document{}, err
	}
	defer done()
	document, err := a.diagnoseText(file)
	if err != nil {
		return report.Document{}, fmt.Errorf("cannot read %s: %w", file.Name, err)
	}
	return document, nil
}

func (a *app) diagnoseText(file watch.File) (report.Document, error) {
	decoded, err := status.Decode(file)
	if err != nil {
		return report.Document{}, err
	}
	text, isRecording := record.Recognise(decoded)
	if isRecording {
		return report.Document{}, errors.New("it is a jtop recording; " +
			"use `jtop status --from` for its last state, or `jtop replay`")
	}
	rest := status.Extract(text, file.ModTime)
	logged, err := logscan.Scan(rest, a.diagnose.Catalog)
	if err != nil {
		return report.Document{}, err
	}
	saved, found, err := rest.Status()
	if err != nil {
		return report.Document{}, err
	}
	if !found {
		document := report.FromLog(logged, nil)
		document.Notices = saved.Notes
		return document, nil
	}
	builder := watch.Saved(saved, time.Time(a.asOf))
	builder.Meta.File = file.Name
	engine := diagnose.NewEngine(a.diagnose)
	engine.Update(builder.Snapshot(), time.Now())
	return report.FromLog(logged, engine), nil
}
