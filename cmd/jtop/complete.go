package main

import (
	"strings"

	"github.com/spf13/cobra"

	"jtop/internal/config"
	"jtop/internal/juju"
	"jtop/internal/sim/scenario"
)

// Completion reads local files only, and offers nothing from one that it cannot read.

func addCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = examples("jtop help wait")
		case "completion":
			cmd.Example = examples("source <(jtop completion bash)")
			for _, shell := range cmd.Commands() {
				shell.Example = examples("jtop completion " + shell.Name())
			}
		}
	}
}

func complete(cmd *cobra.Command, flag string, names func() []string) {
	offer := func(_ *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
		return withPrefix(names(), prefix), cobra.ShellCompDirectiveNoFileComp
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, offer))
}

func completeArgument(names func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return withPrefix(names(), prefix), cobra.ShellCompDirectiveNoFileComp
	}
}

func withPrefix(names []string, prefix string) []string {
	var matching []string
	for _, name := range names {
		if strings.HasPrefix(name, prefix) {
			matching = append(matching, name)
		}
	}
	return matching
}

func (a *app) controllerNames() []string {
	var names []string
	if store, err := juju.LoadStore(a.getenv); err == nil {
		for _, controller := range store.Controllers() {
			names = append(names, controller.Name)
		}
	}
	return names
}

// modelNames lists every model in full, and those of the chosen controller in their short forms too.
func (a *app) modelNames() []string {
	store, err := juju.LoadStore(a.getenv)
	if err != nil {
		return nil
	}
	chosen, _ := store.SelectController(a.controller)
	var names []string
	for _, controller := range store.Controllers() {
		for _, m := range controller.Models {
			names = append(names, controller.Name+":"+m.Name)
			if controller.Name != chosen.Controller.Name {
				continue
			}
			names = append(names, m.Name)
			_, bare, _ := strings.Cut(m.Name, "/")
			if target, err := store.Select(controller.Name+":"+bare, ""); err == nil && target.Model.UUID == m.UUID {
				names = append(names, bare)
			}
		}
	}
	return names
}

func (a *app) themeNames() []string { return config.Locate(a.getenv).ThemeNames() }

func (a *app) signatureIDs() []string {
	var ids []string
	if catalog, err := config.Locate(a.getenv).Catalog(); err == nil {
		for _, signature := range catalog.All() {
			ids = append(ids, signature.ID)
		}
	}
	return ids
}

func scenarioNames() []string {
	var names []string
	for _, s := range scenario.List() {
		names = append(names, s.Name)
	}
	return names
}
