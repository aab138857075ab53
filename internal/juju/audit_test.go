package juju

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// unusedKeys are those that Juju is known to send and that jtop has no use for.
var unusedKeys = map[reflect.Type]string{
	reflect.TypeFor[loginResult]():     "controller-tag model-tag public-dns-name servers discharge-required-error",
	reflect.TypeOf(loginResult{}.User): "display-name last-connection credentials",
	reflect.TypeFor[APIError]():        "info",
	reflect.TypeFor[HistoryEntry]():    "version life err",
	reflect.TypeFor[LogRecord]():       "lab",

	reflect.TypeFor[FullStatus]():        "branches",
	reflect.TypeFor[Status]():            "kind",
	reflect.TypeFor[ModelStatus]():       "sla meter-status",
	reflect.TypeFor[Machine]():           "id network-interfaces lxd-profiles " + unusedRoleKeys,
	reflect.TypeFor[Application]():       "exposed-endpoints meter-statuses " + unusedCharmKeys,
	reflect.TypeFor[RemoteEndpoint]():    "limit",
	reflect.TypeFor[Offer]():             "offer-name charm endpoints",
	reflect.TypeFor[StorageAttachment](): "storage-tag unit-tag",
	reflect.TypeFor[Filesystem]():        "machine-attachments unit-attachments",
	reflect.TypeFor[Volume]():            "machine-attachments unit-attachments",
	reflect.TypeFor[StorageInfo]():       "filesystem-id volume-id provider-id hardware-id wwn persistent",

	reflect.TypeFor[DeltaStatus]():            "err",
	reflect.TypeFor[ModelDelta]():             "controller-uuid is-controller config constraints sla",
	reflect.TypeFor[MachineDelta]():           "model-uuid config " + unusedVoteKeys + " " + unusedHostKeys,
	reflect.TypeFor[Hardware]():               "arch mem root-disk root-disk-source cpu-cores cpu-power tags virt-type",
	reflect.TypeFor[Address]():                "space-name space-id cidr config-type is-secondary",
	reflect.TypeFor[ApplicationDelta]():       "model-uuid owner-tag min-units constraints config",
	reflect.TypeFor[UnitDelta]():              "model-uuid series base ports port-ranges",
	reflect.TypeFor[RemoteApplicationDelta](): "model-uuid offer-uuid",
}

const (
	unusedCharmKeys     = "charm-version charm-verion charm-profile"
	unusedVoteKeys      = "jobs has-vote wants-vote"
	unusedRoleKeys      = unusedVoteKeys + " primary-controller-machine cluster-role"
	unusedContainerKeys = "container-type supported-containers supported-containers-known"
	unusedHostKeys      = unusedContainerKeys + " charm-profiles"
)

const unusedDeltaKinds = "relation applicationOffer action charm annotation block branch"

// audit compares replies with the types that read them. Its findings hold key names and JSON types
// only: no value, and no name of an entity.
type audit map[string]bool

func (a audit) findings() []string { return slices.Sorted(maps.Keys(a)) }

func (a audit) is(path string, raw jsontext.Value, kinds ...jsontext.Kind) bool {
	if !slices.Contains(kinds, raw.Kind()) {
		a[fmt.Sprintf("%s: got %s, expected %s", path, jsonType(raw.Kind()), jsonType(kinds[0]))] = true
		return false
	}
	return true
}

func (a audit) members(path string, raw jsontext.Value) (members map[string]jsontext.Value) {
	if a.is(path, raw, '{') {
		salvage(raw, &members)
	}
	return members
}

func (a audit) elements(path string, raw jsontext.Value) (elements []jsontext.Value) {
	if a.is(path, raw, '[') {
		salvage(raw, &elements)
	}
	return elements
}

func (a audit) value(path string, raw jsontext.Value, want reflect.Type) {
	if raw.Kind() == 'n' {
		return
	}
	switch want {
	case reflect.TypeFor[jsontext.Value]():
	case reflect.TypeFor[StatusData]():
		a.is(path, raw, '{')
	case reflect.TypeFor[Time]():
		if a.is(path, raw, '"') && new(time.Time).UnmarshalJSON(raw) != nil {
			a[path+": not an RFC 3339 time"] = true
		}
	case reflect.TypeFor[Base]():
		if raw.Kind() != '"' {
			a.value(path, raw, reflect.TypeFor[wireBase]())
		}
	case reflect.TypeFor[Batch]():
		for _, delta := range a.elements(path, raw) {
			a.delta(path, delta)
		}
	default:
		a.plainValue(path, raw, want)
	}
}

func (a audit) plainValue(path string, raw jsontext.Value, want reflect.Type) {
	switch want.Kind() {
	case reflect.Pointer:
		a.value(path, raw, want.Elem())
	case reflect.Slice:
		for _, element := range a.elements(path, raw) {
			a.value(path+"[]", element, want.Elem())
		}
	case reflect.Map:
		for _, member := range a.members(path, raw) {
			a.value(path+".*", member, want.Elem())
		}
	case reflect.Struct:
		a.object(path, raw, want)
	case reflect.String:
		a.is(path, raw, '"')
	case reflect.Bool:
		a.is(path, raw, 't', 'f')
	default:
		a.is(path, raw, '0')
	}
}

func (a audit) object(path string, raw jsontext.Value, want reflect.Type) {
	members := a.members(path, raw)
	for field := range want.Fields() {
		if key := field.Tag.Get("json"); key != "-" && members[key] != nil {
			a.value(path+"."+key, members[key], field.Type)
			delete(members, key)
		}
	}
	for key, member := range members {
		if !slices.Contains(strings.Fields(unusedKeys[want]), key) {
			a[fmt.Sprintf("%s: unknown key %q (%s)", path, key, jsonType(member.Kind()))] = true
		}
	}
}

func (a audit) delta(path string, raw jsontext.Value) {
	parts := a.elements(path+"[]", raw)
	if len(parts) != 3 || !slices.Contains([]string{`"change"`, `"remove"`}, string(parts[1])) {
		a[path+"[]: not [kind, change or remove, entity]"] = true
		return
	}
	var delta wireDelta
	salvage(parts[0], &delta.Kind)
	if entity := delta.allocate(); entity != nil {
		a.value(path+"."+string(delta.Kind), parts[2], reflect.TypeOf(entity))
	} else if !slices.Contains(strings.Fields(unusedDeltaKinds), string(delta.Kind)) {
		a[fmt.Sprintf("%s: unknown kind %q", path, delta.Kind)] = true
	}
}

// reply audits the body of a reply to one of the calls that the live test makes.
func (a audit) reply(method string, m message) {
	want, audited := map[string]reflect.Type{
		"Login":                      reflect.TypeFor[loginResult](),
		"LoginWithSessionToken":      reflect.TypeFor[loginResult](),
		"LoginWithClientCredentials": reflect.TypeFor[loginResult](),
		"FullStatus":                 reflect.TypeFor[FullStatus](),
		"WatchAll":                   reflect.TypeFor[watchReply](),
		"Next":                       reflect.TypeFor[nextReply](),
		"StatusHistory":              reflect.TypeFor[historyReply](),
	}[method]
	for key, member := range a.members(method+" envelope", slices.Concat(m...)) {
		switch key {
		case "request-id", "error", "error-code", "error-info":
		case "response":
			if audited {
				a.value(method, member, want)
			}
		default:
			a[fmt.Sprintf("%s envelope: unknown key %q", method, key)] = true
		}
	}
}
