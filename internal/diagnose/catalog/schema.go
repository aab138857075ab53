package catalog

import (
	"go.yaml.in/yaml/v3"

	"jtop/internal/yamlfile"
)

// These types are the format of a signature file. A field that is not given is nil.
// Numbers and flags are read as text, since they may be written between quotes.

type texts = yamlfile.List[string]

type fileSpec struct{ fileFields }

type fileFields struct {
	Terms      map[string]string
	Signatures yamlfile.List[signatureSpec]
	Causes     yamlfile.List[causeSpec]
}

// UnmarshalYAML also takes a bare list of signatures.
func (f *fileSpec) UnmarshalYAML(unmarshal func(any) error) error {
	if yamlfile.Node(unmarshal).Kind == yaml.SequenceNode {
		return unmarshal(&f.Signatures)
	}
	return unmarshal(&f.fileFields)
}

type signatureSpec struct {
	// Extends stands in place of ID, where the rules are further ones of a signature that is defined above.
	ID, Extends *string
	Severity    *string
	Values      texts
	ClearedBy   texts `yaml:"cleared_by"`
	Follows     texts
	Rules       yamlfile.List[ruleSpec]
	Shared      sharedSpec `yaml:",inline"`
}

type ruleSpec struct {
	Match  texts
	Also   texts
	Loose  *string
	Set    map[string]string
	Shared sharedSpec `yaml:",inline"`

	Conditions                conditionSpec `yaml:",inline"`
	Examples, Counterexamples yamlfile.List[exampleSpec]
}

// sharedSpec holds what a signature sets for all its rules, and a rule may set for itself.
type sharedSpec struct {
	Kinds      texts
	Statuses   texts
	Tier       *string
	Precedence *string
	NeedsTime  *string `yaml:"needs_time"`
	Unless     texts

	Title, Key, Retry        *string
	Summary, Why, Check, Fix passageSpec
	Commands                 yamlfile.List[commandSpec]
}

type conditionSpec struct {
	When    texts
	WhenNot texts `yaml:"when_not"`
}

type passageSpec []partSpec

// UnmarshalYAML takes a list of parts, or else text.
func (p *passageSpec) UnmarshalYAML(unmarshal func(any) error) error {
	if yamlfile.Node(unmarshal).Kind == yaml.SequenceNode {
		return unmarshal((*[]partSpec)(p))
	}
	*p = make(passageSpec, 1)
	return unmarshal(&(*p)[0].Say)
}

type partSpec struct{ partFields }

type partFields struct {
	Say        *string
	Conditions conditionSpec `yaml:",inline"`
}

// UnmarshalYAML also takes bare text.
func (p *partSpec) UnmarshalYAML(unmarshal func(any) error) error {
	if yamlfile.Node(unmarshal).Kind == yaml.ScalarNode {
		return unmarshal(&p.Say)
	}
	return unmarshal(&p.partFields)
}

type exampleSpec struct{ exampleFields }

type exampleFields struct {
	Text, Kind, Status, Fresh *string
	Facts                     texts
}

// UnmarshalYAML also takes a bare message.
func (e *exampleSpec) UnmarshalYAML(unmarshal func(any) error) error {
	if yamlfile.Node(unmarshal).Kind == yaml.ScalarNode {
		return unmarshal(&e.Text)
	}
	return unmarshal(&e.exampleFields)
}

type commandSpec struct{ commandFields }

type commandFields struct {
	Run        *string
	Destroys   *string
	Conditions conditionSpec `yaml:",inline"`
}

// UnmarshalYAML also takes a bare line.
func (c *commandSpec) UnmarshalYAML(unmarshal func(any) error) error {
	if yamlfile.Node(unmarshal).Kind == yaml.ScalarNode {
		return unmarshal(&c.Run)
	}
	return unmarshal(&c.commandFields)
}

type causeSpec struct {
	Match      texts
	Precedence *string
	Says       *string
}

const (
	// userPrecedence is the default. It is above every built-in rule, so that a user's signature wins.
	userPrecedence = 100
	// fallbackPrefix begins the ids of the signatures for what no rule matches.
	fallbackPrefix = "unknown-"
)

// tiers are the names of five precedences, from the most specific message to the least.
var tiers = map[string]int{"certain": 95, "cause": 80, "step": 60, "topic": 35, "status": 10}

// kinds lists what a rule's "kinds" may hold.
func kinds() []string { return append(defaultKinds(), kindException) }

func defaultKinds() []string {
	return []string{
		kindLog, "model", "machine", "container", "application", "unit", "saas", "storage", "pod", "service", "pvc",
	}
}

func statuses() []string {
	return []string{
		statusFailing, statusOverdue, "active", "allocating", "attaching", "blocked", "busy", "destroying", "detaching",
		"down", "dying", "error", "executing", "failed", "lost", "maintenance", "missing", "pending",
		"provisioning error", "rebooting", "running", "started", "starting", "stopped", "suspended", "terminated",
		"terminating", "unknown", "unschedulable", "waiting",
	}
}
