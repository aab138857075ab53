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
	ID        *string
	Severity  *string
	Values    texts
	ClearedBy texts `yaml:"cleared_by"`
	Follows   texts
	Rules     yamlfile.List[ruleSpec]
	Shared    sharedSpec `yaml:",inline"`
}

type ruleSpec struct {
	Match  texts
	Also   texts
	Loose  *string
	Set    map[string]string
	Shared sharedSpec `yaml:",inline"`
}

// sharedSpec holds what a signature sets for all its rules, and a rule may set for itself.
type sharedSpec struct {
	Kinds      texts
	Statuses   texts
	Precedence *string
	NeedsTime  *string `yaml:"needs_time"`
	Unless     texts

	Title, Summary, Why, Check, Fix, Key *string
	Retry                                *string
	Commands                             yamlfile.List[commandSpec]
}

type commandSpec struct{ commandFields }

type commandFields struct {
	Run      *string
	Destroys *string
	When     texts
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
