package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jtop/internal/report"
)

// flags holds the flags that several commands share.
type flags struct {
	model, controller              string
	allModels, viaCLI              bool
	namespace, kubeconfig, context string
	interval                       durationFlag
	record, debug, from            string
	asOf                           timeFlag

	readOnly, yes        bool
	theme                string
	ascii, noMouse, bell bool
	stuckAfter           durationFlag
	format               report.Format
	allRows              bool
	failOn               string
	statusTimeout        durationFlag
}

// addCommonFlags adds the flags that every command takes, so that an alias such as `jtop --read-only` always works.
func (a *app) addCommonFlags(root *cobra.Command) {
	f := root.PersistentFlags()
	f.Var(&a.stuckAfter, "stuck-after",
		"call anything stuck after this long without progress, instead of the usual thresholds")
	f.BoolVar(&a.readOnly, "read-only", false, "turn every action off")
	f.BoolVar(&a.yes, "yes", false, "retry or rerun a hook on one target without asking")
	f.StringVar(&a.theme, "theme", "",
		"colour theme `NAME`: auto, dark, light, high-contrast, colour-blind or one of your own")
	f.BoolVar(&a.ascii, "ascii", false, "draw with ASCII only")
	complete(root, "theme", a.themeNames)
}

func (a *app) addSourceFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVarP(&a.model, "model", "m", "",
		"the `MODEL` to watch, as [controller:][owner/]model (default: Juju's current model)")
	f.StringVarP(&a.controller, "controller", "c", "", "the `CONTROLLER` to use (default: Juju's current controller)")
	f.BoolVar(&a.viaCLI, "via-cli", false, "poll the juju command instead of connecting")
	f.StringVar(&a.namespace, "namespace", "", "watch the Kubernetes namespace `NS` alone, with no Juju API")
	f.StringVar(&a.kubeconfig, "kubeconfig", "", "the kubeconfig `FILE` of the cluster")
	f.StringVar(&a.context, "context", "", "the kubeconfig context `NAME` of the cluster")
	a.addSessionFlags(cmd)
	complete(cmd, "model", a.modelNames)
	complete(cmd, "controller", a.controllerNames)
}

func (a *app) addAllModelsFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.allModels, "all-models", false,
		"take every model of every controller; -c and -m narrow that, and -m takes a pattern such as 'prod:*'")
}

func (a *app) addSessionFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.Var(&a.interval, "interval", "the period of the full status (default 15s beside the all-watcher, 2s without it)")
	f.StringVar(&a.record, "record", "", "append a recording to `FILE`")
	f.StringVar(&a.debug, "debug", "", "append a log of connections and calls to `FILE`; it holds no secrets")
}

func (a *app) addSavedFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.from, "from", "",
		"read a saved status, a recording or a bundle from `FILE` (- for standard input)")
	a.addAsOfFlag(cmd)
}

func (a *app) addAsOfFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&a.asOf, "as-of", "the time at which saved data is read, such as 2026-01-01T10:14:00Z")
}

// addFormatFlag offers the formats of every report, and any more that the command has.
func (a *app) addFormatFlag(cmd *cobra.Command, more ...report.Format) {
	a.format = report.Text
	formats := append([]report.Format{report.Text, report.JSON, report.Markdown}, more...)
	addChoiceFlag(cmd, "format", "FORMAT", "the report's format", &a.format, formats...)
}

// wantsReport is true of flags that mean nothing to the screen.
func (f *flags) wantsReport() bool { return f.format != report.Text || f.failOn != "" || f.allRows }

func (a *app) addScreenFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.noMouse, "no-mouse", false, "leave the mouse to the terminal, so that text can be selected")
	cmd.Flags().BoolVar(&a.bell, "bell", false, "ring the bell on a new problem and on settling")
}

// checkSource refuses flags that name two sources at once.
func checkSource(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	for _, name := range []string{"from", "namespace", "record", "debug"} {
		if given(name) && cmd.Flags().Lookup(name).Value.String() == "" {
			return fmt.Errorf("--%s is empty; is a shell variable unset?", name)
		}
	}
	for _, rule := range []struct {
		flag     string
		excludes []string
	}{
		{"from", []string{"controller", "via-cli", "namespace", "kubeconfig", "context", "interval", "record"}},
		{"namespace", []string{"model", "controller", "via-cli"}},
		{"all-models", []string{"from", "namespace", "record", "all"}},
	} {
		for _, other := range rule.excludes {
			if given(rule.flag) && given(other) {
				return fmt.Errorf("--%s cannot be used with --%s", rule.flag, other)
			}
		}
	}
	if isPattern(cmd) && !given("all-models") && !given("from") {
		return errors.New("-m takes a pattern only with --all-models, on the screen or in `jtop status`")
	}
	if given("as-of") && !given("from") {
		return errors.New("--as-of needs --from FILE: live data is always as of now")
	}
	return nil
}

func isPattern(cmd *cobra.Command) bool {
	return strings.ContainsAny(cmd.Flags().Lookup("model").Value.String(), "*?[")
}

// durationFlag is a flag's length of time, which must be positive.
type durationFlag time.Duration

func (*durationFlag) Type() string { return "DURATION" }

func (p *durationFlag) String() string {
	if *p == 0 {
		return ""
	}
	return time.Duration(*p).String()
}

func (p *durationFlag) Set(text string) error {
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return errors.New("give a length of time above zero, such as 90s, 10m or 1h30m")
	}
	*p = durationFlag(d)
	return nil
}

// timeFlag is a flag's time. One without a zone is UTC, as every time that jtop prints is.
type timeFlag time.Time

func (*timeFlag) Type() string { return "TIME" }

func (i *timeFlag) String() string {
	if time.Time(*i).IsZero() {
		return ""
	}
	return time.Time(*i).Format(time.RFC3339)
}

func (i *timeFlag) Set(text string) error {
	layouts := []string{
		"2006-01-02T15:04:05", "2006-01-02 15:04:05", "2006-01-02T15:04", "2006-01-02 15:04", "02 Jan 2006 15:04:05",
	}
	for _, layout := range layouts {
		for _, zone := range []string{"Z07:00", ""} {
			if t, err := time.Parse(layout+zone, text); err == nil {
				*i = timeFlag(t)
				return nil
			}
		}
	}
	return errors.New("give a date and time, such as 2026-01-01T10:14:00Z")
}
