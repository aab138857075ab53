package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"jtop/internal/archive"
	"jtop/internal/bundle"
	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/internal/record"
	"jtop/internal/report"
	"jtop/internal/status"
	"jtop/watch"
)

func newExplainCommand(a *app) *cobra.Command {
	var showRules bool
	cmd := &cobra.Command{
		Use:   "explain [PATH...|-]",
		Short: "Diagnose a crashdump, a sosreport, logs, an error message or a pasted status",
		Long: "Reads bootstrap output, juju debug-log, kubectl events, a single error line, " +
			"a status, or a bug report with any of\n" +
			"them in it, and names the root cause. Several files, folders and archives, " +
			"such as a crashdump or a sosreport,\n" +
			"are read as one body of evidence. It reads standard input by default, and exits 0 whatever it finds.",
		Example: examples(
			"juju bootstrap microk8s --debug 2>&1 | jtop explain",
			"jtop explain ci-job.log.gz --format markdown",
			"jtop explain juju-crashdump-*.tar.xz",
			"jtop explain status.txt /var/log/juju"),
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, names []string) error {
			if err := a.configure(); err != nil {
				return err
			}
			if len(names) == 0 {
				names = []string{"-"}
			}
			if _, typed := terminal(a.stdin); typed && slices.Contains(names, "-") {
				fmt.Fprintln(a.stderr, "Paste the text, then press Enter and Ctrl-D.")
			}
			document, err := withProgressBar(cmd.Context(), a, func(progress *archive.Progress) (report.Document, error) {
				return a.explain(cmd.Context(), names, progress)
			})
			if err != nil {
				return err
			}
			if showRules {
				document.ShowRules()
			}
			return a.write(document)
		},
	}
	a.addFormatFlag(cmd)
	a.addAsOfFlag(cmd)
	cmd.Flags().StringVarP(&a.model, "model", "m", "", "report on only this `model` of a bundle")
	cmd.Flags().BoolVar(&showRules, "why", false, "show the rule that gave each problem, and the facts that it used")
	return cmd
}

func (a *app) explain(ctx context.Context, names []string, progress *archive.Progress) (report.Document, error) {
	opened, err := a.openPaths(ctx, names, progress)
	if err != nil {
		return report.Document{}, err
	}
	defer opened.close()
	if opened.bundle != nil {
		chosen, err := a.chooseModels(opened.bundle)
		if err != nil {
			return report.Document{}, err
		}
		return a.diagnoseBundle(chosen.bundle, chosen.models, true), nil
	}
	if a.model != "" {
		return report.Document{}, errors.New("--model needs a folder or an archive to choose from")
	}
	if info := stat(opened.file.Reader); info != nil && info.Mode().IsRegular() {
		opened.file.Reader = progress.Track(ctx, opened.file.Reader, info.Size())
	}
	document, err := a.diagnoseText(opened.file)
	if err != nil {
		return report.Document{}, fmt.Errorf("cannot read %s: %w", opened.file.Name, err)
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
	log, err := logscan.Scan(rest, a.diagnose.Catalog, logscan.Source{Entity: bundle.EntityOf(file.Name)})
	if err != nil {
		return report.Document{}, err
	}
	logged := logscan.Join(log)
	saved, found, err := rest.Status()
	if err != nil {
		return report.Document{}, err
	}
	if !found {
		document := report.FromLog(logged, nil)
		document.Notices = append(document.Notices, saved.Notes...)
		return document, nil
	}
	builder := watch.Saved(saved, time.Time(a.asOf))
	builder.Meta.File = file.Name
	logged.SetExceptions(builder, saved.Entities)
	engine := diagnose.NewEngine(a.diagnose)
	engine.Update(builder.Snapshot(), time.Now())
	return report.FromLog(logged, engine), nil
}
