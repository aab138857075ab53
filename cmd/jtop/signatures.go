package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"

	"jtop/internal/report"
	"jtop/themes"
)

func newSignaturesCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "signatures [ID]",
		Short:             "List the known failures, or explain one",
		Example:           examples("jtop signatures", "jtop signatures agent-lost"),
		Args:              arguments(0, 1, "shows one ID"),
		ValidArgsFunction: completeArgument(a.signatureIDs),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := a.configure(); err != nil {
				return err
			}
			text, err := a.signatures(args)
			if err != nil {
				return err
			}
			if a.ascii {
				text = themes.ASCII(text)
			}
			_, err = io.WriteString(a.stdout, text)
			return err
		},
	}
}

func (a *app) signatures(args []string) (string, error) {
	catalog := a.diagnose.Catalog
	if len(args) == 0 {
		return report.SignatureList(catalog.All()), nil
	}
	if signature := catalog.Get(args[0]); signature != nil {
		return report.SignatureText(signature), nil
	}
	var near []string
	for _, signature := range catalog.All() {
		if strings.Contains(signature.ID, args[0]) || levenshtein.ComputeDistance(signature.ID, args[0]) <= 3 {
			near = append(near, signature.ID)
		}
	}
	if len(near) > 0 {
		return "", fmt.Errorf("unknown signature %q; did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return "", fmt.Errorf("unknown signature %q; `jtop signatures` lists them", args[0])
}
