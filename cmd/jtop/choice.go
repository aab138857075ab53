package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choiceFlag is a flag whose value is one of a few names.
type choiceFlag[T ~string] struct {
	value *T
	// kind stands for the value in help.
	kind  string
	names []string
}

func addChoiceFlag[T ~string](cmd *cobra.Command, name, kind, usage string, value *T, choices ...T) {
	f := choiceFlag[T]{value: value, kind: kind}
	for _, choice := range choices {
		f.names = append(f.names, string(choice))
	}
	last := len(f.names) - 1
	cmd.Flags().Var(f, name, fmt.Sprintf("%s: %s or %s", usage, strings.Join(f.names[:last], ", "), f.names[last]))
	complete(cmd, name, func() []string { return f.names })
}

func (f choiceFlag[T]) Type() string { return f.kind }

func (f choiceFlag[T]) String() string { return string(*f.value) }

func (f choiceFlag[T]) Set(name string) error {
	if !slices.Contains(f.names, name) {
		return fmt.Errorf("choose one of %s", strings.Join(f.names, ", "))
	}
	*f.value = T(name)
	return nil
}
