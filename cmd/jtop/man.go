//go:build man

package main

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Built with the tag "man", jtop prints its manual page and does nothing else.
func init() {
	date := time.Now()
	if epoch, err := strconv.ParseInt(os.Getenv("SOURCE_DATE_EPOCH"), 10, 64); err == nil {
		date = time.Unix(epoch, 0)
	}
	_, err := os.Stdout.WriteString(manual(newRootCommand(&app{}), date))
	cobra.CheckErr(err)
	os.Exit(exitOK)
}

// manual is one page for all the commands, where cobra's own generator would write one for each.
func manual(root *cobra.Command, date time.Time) string {
	root.InitDefaultHelpFlag()
	day := date.UTC().Format(time.DateOnly)
	page := fmt.Sprintf(".TH JTOP 1 %s \"jtop %s\" \"User Commands\"\n.nh\n.ad l\n", day, release) +
		".SH NAME\njtop, juju-top \\- " + roff(root.Short) + "\n" +
		".SH SYNOPSIS\n.B jtop\n[COMMAND] [flags]\n.br\n.B juju top\n[COMMAND] [flags]\n" +
		".SH DESCRIPTION\n" + manProse(root.Long) +
		".SH OPTIONS\nEvery command takes these:\n" + manFlags(root.PersistentFlags()) +
		".PP\nWith no command, jtop also takes these:\n" + manFlags(root.LocalNonPersistentFlags()) +
		".SH COMMANDS\n"
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			page += manCommand(cmd)
		}
	}
	return page + ".SH EXAMPLES\n" + manVerbatim(root.Example) + ".SH SEE ALSO\n.BR juju (1)\n"
}

func manCommand(cmd *cobra.Command) string {
	text := ".SS " + roff(cmd.UseLine()) + "\n" + manProse(cmd.Short+".\n\n"+cmd.Long)
	for _, sub := range cmd.Commands() {
		text += ".TP\n.B " + roff(sub.Name()) + "\n" + roff(sub.Short) + "\n"
	}
	return text + manFlags(cmd.NonInheritedFlags()) + ".PP\nFor example:\n" + manVerbatim(cmd.Example)
}

func manFlags(flags *pflag.FlagSet) string {
	var text string
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		// A flag's line of --help already has its names, its argument and its default.
		alone := pflag.NewFlagSet("", pflag.ContinueOnError)
		alone.AddFlag(flag)
		names, usage, _ := strings.Cut(strings.TrimSpace(alone.FlagUsages()), "  ")
		text += ".TP\n.B " + roff(names) + "\n" + roff(strings.TrimSpace(usage)) + "\n"
	})
	return text
}

// manProse lets paragraphs flow, but keeps the layout of one that has indented lines.
func manProse(help string) string {
	var text string
	for paragraph := range strings.SplitSeq(strings.TrimSpace(help), "\n\n") {
		if strings.Contains(paragraph, "\n ") {
			text += manVerbatim(paragraph)
		} else {
			text += ".PP\n" + roff(paragraph) + "\n"
		}
	}
	return text
}

func manVerbatim(text string) string { return ".PP\n.nf\n" + roff(text) + "\n.fi\n" }

// roff escapes text so that a command copied from the page still runs.
func roff(text string) string {
	text = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, `"`, `\(dq`, "~", `\(ti`).Replace(text)
	return regexp.MustCompile(`(?m)^\.`).ReplaceAllString(text, `\&.`)
}
