// Package record writes and reads recordings: JSON Lines files of entities as they changed.
// docs/recording.md describes the format.
package record

import (
	"time"

	"jtop/model"
)

// Format is the newest version of the format, and the one written.
const Format = 1

// The types below are the format. They are apart from model's so that changing those cannot change it.

// header begins each run of jtop in a file. The frame after it holds the whole model.
type header struct {
	Jtop   string `json:"jtop"`
	Format int    `json:"format"`
}

const magic = "recording"

type frame struct {
	At      time.Time `json:"at"`
	Meta    *meta     `json:"meta,omitzero"`
	Link    *link     `json:"link,omitzero"`
	Cluster *link     `json:"cluster,omitzero"`
	Put     []entity  `json:"put,omitempty"`
	Remove  []key     `json:"remove,omitempty"`
	Actions []action  `json:"actions,omitempty"`
}

type meta struct {
	Controller string   `json:"controller,omitzero"`
	Owner      string   `json:"owner,omitzero"`
	Name       string   `json:"name,omitzero"`
	Type       string   `json:"type,omitzero"`
	Cloud      string   `json:"cloud,omitzero"`
	Version    string   `json:"version,omitzero"`
	Namespace  string   `json:"namespace,omitzero"`
	Context    string   `json:"context,omitzero"`
	Access     access   `json:"access,omitzero"`
	Simulated  bool     `json:"simulated,omitzero"`
	Notices    []string `json:"notices,omitempty"`
	Unreadable int      `json:"unreadable,omitzero"`
	Steps      []step   `json:"steps,omitempty"`
}

type access struct {
	Server     string     `json:"server,omitzero"`
	Context    string     `json:"context,omitzero"`
	Kubeconfig string     `json:"kubeconfig,omitzero"`
	Snap       model.Snap `json:"snap,omitzero"`
}

type link struct {
	State       model.LinkState `json:"state,omitzero"`
	Reason      string          `json:"reason,omitzero"`
	Since       time.Time       `json:"since,omitzero"`
	Stopped     time.Time       `json:"stopped,omitzero"`
	NextAttempt time.Time       `json:"next_attempt,omitzero"`
	Polled      time.Time       `json:"polled,omitzero"`
}

type step struct {
	Name     string    `json:"name"`
	Detail   string    `json:"detail,omitzero"`
	Started  time.Time `json:"started,omitzero"`
	Finished time.Time `json:"finished,omitzero"`
	Subject  key       `json:"subject,omitzero"`
}

type key struct {
	Kind model.Kind `json:"kind"`
	ID   string     `json:"id"`
}

type action struct {
	Subject key    `json:"subject"`
	Message string `json:"message"`
}

type entity struct {
	Kind         model.Kind `json:"kind"`
	ID           string     `json:"id"`
	Parent       key        `json:"parent,omitzero"`
	App          string     `json:"app,omitzero"`
	Dying        bool       `json:"dying,omitzero"`
	Derived      bool       `json:"derived,omitzero"`
	Agent        status     `json:"agent,omitzero"`
	Instance     status     `json:"instance,omitzero"`
	Workload     status     `json:"workload,omitzero"`
	Modification status     `json:"modification,omitzero"`
	Evidence     []string   `json:"evidence,omitempty"`
	Details      details    `json:"details,omitzero"`
	Relations    []relation `json:"relations,omitempty"`
	Claims       []key      `json:"claims,omitempty"`
	Timer        timer      `json:"timer,omitzero"`

	Endpoints      []endpoint  `json:"endpoints,omitempty"`
	CharmURL       string      `json:"charm_url,omitzero"`
	CharmFacts     *charmFacts `json:"charm_facts,omitzero"`
	FailedRelation string      `json:"failed_relation,omitzero"`
	Exception      *exception  `json:"exception,omitzero"`
	Extra          *extra      `json:"extra,omitzero"`
	Offers         []offer     `json:"offers,omitempty"`
}

type status struct {
	Value   string    `json:"status"`
	Message string    `json:"message,omitzero"`
	Since   time.Time `json:"since,omitzero"`
}

type details struct {
	Leader      bool   `json:"leader,omitzero"`
	Subordinate bool   `json:"subordinate,omitzero"`
	Exposed     bool   `json:"exposed,omitzero"`
	Scale       int    `json:"scale,omitzero"`
	Address     string `json:"address,omitzero"`
	Addresses   string `json:"addresses,omitzero"`
	Ports       string `json:"ports,omitzero"`
	ProviderID  string `json:"provider_id,omitzero"`
	Base        string `json:"base,omitzero"`
	Charm       string `json:"charm,omitzero"`
	Channel     string `json:"channel,omitzero"`
	Version     string `json:"version,omitzero"`
	Spec        string `json:"spec,omitzero"`
	Hostname    string `json:"hostname,omitzero"`
	Zone        string `json:"-"` // part of Spec
	Revision    string `json:"-"` // part of Channel
	Upgrade     string `json:"upgrade,omitzero"`
}

type extra struct {
	SLA         string `json:"sla,omitzero"`
	Timestamp   string `json:"timestamp,omitzero"`
	Store       string `json:"store,omitzero"`
	OS          string `json:"os,omitzero"`
	StorageType string `json:"storage_type,omitzero"`
	Mountpoint  string `json:"mountpoint,omitzero"`
}

type offer struct {
	Name      string     `json:"name"`
	Active    int        `json:"active,omitzero"`
	Total     int        `json:"total,omitzero"`
	Endpoints []endpoint `json:"endpoints,omitempty"`
}

type relation struct {
	Endpoint string `json:"endpoint"`
	App      string `json:"app"`
	Status   string `json:"status,omitzero"`
	Message  string `json:"message,omitzero"`
	Type     string `json:"type,omitzero"`
}

type timer struct {
	Start    time.Time `json:"start,omitzero"`
	AtLeast  bool      `json:"at_least,omitzero"`
	Progress time.Time `json:"progress,omitzero"`
	Lost     time.Time `json:"lost,omitzero"`
	Ended    time.Time `json:"ended,omitzero"`
	Held     status    `json:"held,omitzero"`
	Loop     loop      `json:"loop,omitzero"`
	Relapses relapses  `json:"relapses,omitzero"`
}

type loop struct {
	Since  time.Time `json:"since"`
	Reruns int       `json:"reruns"`
	Last   time.Time `json:"last"`
	Hook   string    `json:"hook"`
}

type relapses struct {
	Count int       `json:"count"`
	First time.Time `json:"first"`
	Last  time.Time `json:"last"`
}

type endpoint struct {
	Name      string     `json:"name"`
	Interface string     `json:"interface,omitzero"`
	Role      model.Role `json:"role,omitzero"`
	Remotes   []remote   `json:"remotes,omitempty"`
}

type remote struct {
	App        string `json:"app"`
	Endpoint   string `json:"endpoint,omitzero"`
	RelationID string `json:"relation_id,omitzero"`
}

type charmFacts struct {
	URL       string          `json:"url"`
	Endpoints []charmEndpoint `json:"endpoints,omitempty"`
	Options   []charmOption   `json:"options,omitempty"`
	Actions   []charmAction   `json:"actions,omitempty"`
}

type charmEndpoint struct {
	Name           string     `json:"name"`
	Interface      string     `json:"interface"`
	Role           model.Role `json:"role"`
	Limit          int        `json:"limit,omitzero"`
	ContainerScope bool       `json:"container_scope,omitzero"`
}

type charmOption struct {
	Name        string `json:"name"`
	Type        string `json:"type,omitzero"`
	Description string `json:"description,omitzero"`
	Source      string `json:"source,omitzero"`
}

type charmAction struct {
	Name        string `json:"name"`
	Description string `json:"description,omitzero"`
}

type exception struct {
	Hook     string   `json:"hook"`
	Type     string   `json:"type,omitzero"`
	Message  string   `json:"message,omitzero"`
	Causes   []string `json:"causes,omitempty"`
	File     string   `json:"file,omitzero"`
	Line     int      `json:"line,omitzero"`
	Function string   `json:"function,omitzero"`
	Lines    []string `json:"lines,omitempty"`
}
