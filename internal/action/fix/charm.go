package fix

import (
	"slices"
	"strings"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/model"
)

// forCharm offers what a charm's message asks for.
func forCharm(en *diagnose.Engine, r diagnose.Remedies) []Fix {
	app := en.Snapshot().Get(appKey(r.App))
	if app == nil || app.Dying {
		return nil
	}
	changes := slices.Concat(forTrust(r), forPartners(en, r), forOptions(app, r))
	fixes := slices.Concat(changes, forActions(app, r))
	if r.NeedsAction {
		fixes = slices.Concat(forActions(app, r), changes)
	}
	for i := range fixes {
		fixes[i].root = r.Root
	}
	return fixes
}

func forTrust(r diagnose.Remedies) []Fix {
	if !r.Trust {
		return nil
	}
	return []Fix{{Label: "Trust " + r.App, Hint: "trust", Verb: action.Trust, Subjects: []model.Key{appKey(r.App)}}}
}

func forPartners(en *diagnose.Engine, r diagnose.Remedies) []Fix {
	var fixes []Fix
	for _, pair := range r.Relate {
		params := map[string]string{action.ParamEndpoint: pair.Endpoint, action.ParamRemote: pair.Partner}
		if !canPlan(en, action.Relate, appKey(r.App), params) {
			continue
		}
		fixes = append(fixes, Fix{
			Label: "Relate " + r.App + ":" + pair.Endpoint + " to " + pair.Partner, Hint: "relate",
			Verb: action.Relate, Subjects: []model.Key{appKey(r.App)}, Params: params,
		})
	}
	return fixes
}

func forOptions(app *model.Entity, r diagnose.Remedies) []Fix {
	mayHaveOptions := app.CharmFacts == nil || len(app.CharmFacts.Options) > 0
	if len(r.Options) == 0 && r.NeedsOption && mayHaveOptions {
		return []Fix{{Kind: EditOption, Label: "Look through the options of " + r.App, Hint: "options", App: r.App}}
	}
	var fixes []Fix
	for _, name := range r.Options {
		label := "Set the option " + name + " of " + r.App
		fixes = append(fixes, Fix{Kind: EditOption, Label: label, Hint: "set option", App: r.App, Name: name})
	}
	return fixes
}

func forActions(app *model.Entity, r diagnose.Remedies) []Fix {
	mayHaveActions := app.CharmFacts == nil || len(app.CharmFacts.Actions) > 0
	if len(r.Actions) == 0 && r.NeedsAction && mayHaveActions {
		return []Fix{{Kind: ChooseAction, Label: "Choose an action of " + r.App, Hint: "actions", App: r.App}}
	}
	var fixes []Fix
	for _, a := range r.Actions {
		f := Fix{Kind: ChooseAction, Hint: "run action", App: r.App, Name: a.Name}
		f.Label = "Run the action " + a.Name + " on the leader of " + r.App
		if a.Target != "" && !strings.HasSuffix(a.Target, "/leader") {
			f.Label, f.Unit = "Run the action "+a.Name+" on "+a.Target, a.Target
		}
		fixes = append(fixes, f)
	}
	return fixes
}
