// Package report writes a diagnosis as text, JSON, Markdown, one line or metrics.
package report

import (
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// Document is a report. Its JSON keys are a promise: add to them, never change them.
type Document struct {
	Format  int        `json:"format"`
	AsOf    *time.Time `json:"as_of"`
	Settled *bool      `json:"settled"`
	Stale   bool       `json:"stale"`
	// Source is a model.Origin, or "log". Freshness is the same in words, with the reason for stale data.
	Source    string `json:"source"`
	Freshness string `json:"freshness,omitempty"`
	// Outcome says what ended a wait.
	Outcome  string    `json:"outcome,omitempty"`
	Model    *Model    `json:"model"`
	Entities []Entity  `json:"entities"`
	Problems []Problem `json:"problems"`
	// Recovered are the failures in logs that have passed, the latest first.
	Recovered []Problem `json:"recovered"`
	Holds     []Hold    `json:"lock_holds,omitempty"`

	Unsettled    []Obstacle `json:"unsettled"`
	AllowBlocked []string   `json:"allow_blocked"`
	Ignored      []string   `json:"ignored"`
	Steps        []Step     `json:"bootstrap_steps"`
	Notices      []string   `json:"notices"`
	// Unexplained quotes the most useful of a log's error lines that no signature matched.
	Unexplained []Line `json:"unexplained"`
	// Models has a report for each of several models, worst first. Read accounts for the files of a bundle.
	Models []Document `json:"models,omitempty"`
	Read   *Account   `json:"read,omitempty"`
	// Controllers are those of a fleet.
	Controllers []Controller `json:"controllers,omitempty"`
	// Progress is set by a wait that saw the model unsettled, and Timeline for a recording.
	Progress *Progress `json:"progress,omitempty"`
	Timeline *Timeline `json:"timeline,omitempty"`

	// name is that of a bundle's or a fleet's model.
	name          string
	title, totals string
	tallies       map[model.Kind]diagnose.Tally
	// trouble says in a few words why the model was not wholly read, and reason is the notice that says so in full.
	trouble, reason string
	// brief leaves the table of entities out of the text, and allRows keeps the healthy in it.
	brief, allRows bool
}

// Model identifies the model.
type Model struct {
	Name       string `json:"name"`
	Controller string `json:"controller"`
	Type       string `json:"type"`
	Version    string `json:"version"`
	Owner      string `json:"owner,omitempty"`
	Cloud      string `json:"cloud,omitempty"`
	Namespace  string `json:"namespace,omitempty"`
	Simulated  bool   `json:"simulated,omitzero"`
}

// Entity is one entity and the verdict on it.
type Entity struct {
	Kind     model.Kind `json:"kind"`
	ID       string     `json:"id"`
	Parent   string     `json:"parent"`
	Health   string     `json:"health"`
	Agent    *Status    `json:"agent,omitempty"`
	Instance *Status    `json:"instance,omitempty"`
	Workload *Status    `json:"workload,omitempty"`
	Dying    bool       `json:"dying,omitzero"`
	Note     string     `json:"note,omitempty"`
	Details  Details    `json:"details,omitzero"`
	Age

	state diagnose.State
}

// Status is one status of an entity.
type Status struct {
	Status  string `json:"status"`
	Message string `json:"message"`
}

// Age is how long something has lasted. Seconds is nil where the source has no times.
type Age struct {
	Seconds   *int64 `json:"age_seconds"`
	IsMinimum bool   `json:"age_is_minimum"`

	text string
}

// Problem is one root cause.
type Problem struct {
	Signature string `json:"signature"`
	Severity  string `json:"severity"`
	Title     string `json:"title"`
	// Explanation is Why and Fix together.
	Explanation string        `json:"explanation"`
	Why         string        `json:"why"`
	Check       string        `json:"check"`
	Fix         string        `json:"fix"`
	Retry       catalog.Retry `json:"retry"`
	ID          string        `json:"id"`
	// Cause is the id of the signature that Exception matches, and CausedBy the ID of a failed hook's likely root.
	Cause     *string    `json:"cause"`
	Exception *Exception `json:"exception"`
	CausedBy  *string    `json:"caused_by"`
	Links     []Link     `json:"links"`
	Evidence  []string   `json:"evidence"`
	// Quotes are the lines of Evidence whose place is known.
	Quotes   []Line   `json:"quotes"`
	Commands []string `json:"commands"`
	Entities []string `json:"entities"`
	Affected []string `json:"affected"`
	Age
	// Count and Line are set for a problem that a log shows.
	Count int `json:"count,omitzero"`
	Line  int `json:"line,omitzero"`
	// First and Last are set if that log has dates. Summary is set for a problem that has passed.
	First   *time.Time `json:"first,omitempty"`
	Last    *time.Time `json:"last,omitempty"`
	Summary string     `json:"summary,omitempty"`
	// File is set for a problem in a bundle, and Model if the bundle names its model.
	File  string `json:"file,omitempty"`
	Model string `json:"model,omitempty"`
	// Rules are set by ShowRules.
	Rules []Rule `json:"rules,omitempty"`
	// Models and Offer are set in a fleet: all the models that share the problem, and where that of a SAAS goes on.
	Models []string `json:"models,omitempty"`
	Offer  *Offer   `json:"offer,omitempty"`

	// shared is the same number in each model that has the problem, and 0 if only one has.
	shared int
	// elsewhere is the same problem in other models, where this one is shown for them all.
	elsewhere []Problem
	matches   []catalog.Match
	extent    string
	// shownModel is Model, in a list of the problems of several.
	shownModel string
}

// Exception is why a hook failed. With no traceback, Type is empty and Traceback holds the hook's last error lines.
type Exception struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	// File, Line and Function are the last frame in the charm's own code, if there is one.
	File      string   `json:"file"`
	Line      int      `json:"line"`
	Function  string   `json:"function"`
	Traceback []string `json:"traceback"`
}

// Link says why an application is affected: From waits for To, over its Endpoint.
type Link struct {
	From     string `json:"from"`
	To       string `json:"to"`
	Endpoint string `json:"endpoint"`
	Certain  bool   `json:"certain"`
}

// Obstacle is one reason why the model is not settled. Its ID is empty if the reason is not one entity's.
type Obstacle struct {
	Kind   model.Kind `json:"kind"`
	ID     string     `json:"id"`
	Reason string     `json:"reason"`
	Age
}

// Step is one stage of a bootstrap. Its State is "done", "waiting" or "not reached".
type Step struct {
	Name   string `json:"name"`
	State  string `json:"state"`
	Detail string `json:"detail"`
	Age
}

// Line is a line of a log.
type Line struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

func ageOf(age diagnose.Age) Age {
	if !age.Known {
		return Age{}
	}
	return Age{Seconds: new(int64(age.Duration / time.Second)), IsMinimum: age.AtLeast, text: age.String()}
}

func problemsOf(descriptions []diagnose.Description) []Problem {
	problems := make([]Problem, len(descriptions))
	for i, d := range descriptions {
		problems[i] = problemOf(d)
	}
	return problems
}

func problemOf(d diagnose.Description) Problem {
	p := advisedProblem(d.Signature, d.Severity.String(), d.Advice)
	p.Evidence, p.Entities, p.Affected = d.Evidence, d.Entities, d.Affected
	p.Age, p.extent = ageOf(d.Age), d.Extent
	p.Count, p.File, p.Line, p.First, p.Last = d.Count, d.File, d.Line, datedOrNil(d.First), datedOrNil(d.Last)
	for _, quote := range d.Quotes {
		p.Quotes = append(p.Quotes, Line(quote))
	}
	p.ID, p.Cause, p.CausedBy = d.ID, nilIfEmpty(d.Cause), nilIfEmpty(d.CausedBy)
	if x := d.Exception; x != nil {
		p.Exception = &Exception{x.Type, x.Message, x.File, x.Line, x.Function, x.Lines}
	}
	for _, link := range d.Links {
		p.Links = append(p.Links, Link(link))
	}
	return p
}

func nilIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func advisedProblem(signature, severity string, advice catalog.Advice) Problem {
	p := Problem{
		Signature: signature, Severity: severity, Title: advice.Title, Explanation: advice.Why + " " + advice.Fix,
		Why: advice.Why, Check: advice.Check, Fix: advice.Fix, Retry: advice.Retry, matches: advice.Matches,
	}
	for _, command := range advice.Commands {
		if command.Destroys != "" {
			command.Line += "  # destroys " + command.Destroys
		}
		p.Commands = append(p.Commands, command.Line)
	}
	return p
}
