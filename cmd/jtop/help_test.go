package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"jtop/internal/fixture"
)

func TestEveryCommandHasAnExampleAndEveryFlagIsInTheManual(t *testing.T) {
	manual := readFile(t, filepath.Join(fixture.Root(t), "docs", "commands.md"))
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		if !cmd.Hidden && !strings.Contains(cmd.Example, "jtop") {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if cmd.HasParent() && cmd.Parent().HasParent() { // a shell's completion
				return
			}
			if !strings.Contains(manual, "`--"+flag.Name) {
				t.Errorf("docs/commands.md does not have --%s of %s", flag.Name, cmd.CommandPath())
			}
		})
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check(newRootCommand(&app{}))
}
