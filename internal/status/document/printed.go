package document

import (
	"errors"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/juju"
)

// printedStatus is what the juju command prints, cut to what jtop shows.
type printedStatus struct {
	Model        printedModel                `json:"model"`
	Machines     members[printedMachine]     `json:"machines"`
	Applications members[printedApplication] `json:"applications"`
	SAAS         members[printedApplication] `json:"application-endpoints"`
	Offers       members[printedOffer]       `json:"offers"`
	Storage      struct {
		Instances   members[printedStorage] `json:"storage"`
		Filesystems members[printedStorage] `json:"filesystems"`
		Volumes     members[printedStorage] `json:"volumes"`
	} `json:"storage"`
	Controller struct {
		Timestamp scalar `json:"timestamp"`
	} `json:"controller"`
}

type printedModel struct {
	Name       string       `json:"name"`
	Type       string       `json:"type"`
	Controller string       `json:"controller"`
	Cloud      string       `json:"cloud"`
	Region     string       `json:"region"`
	Version    scalar       `json:"version"`
	Upgrade    scalar       `json:"upgrade-available"`
	SLA        scalar       `json:"sla"`
	Status     printedState `json:"model-status"`
}

// UnmarshalJSONFrom also accepts the bare name that juju machines and juju show-machine print.
func (m *printedModel) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == '"' {
		return json.UnmarshalDecode(dec, &m.Name)
	}
	type fields printedModel
	return json.UnmarshalDecode(dec, (*fields)(m))
}

type printedState struct {
	Current string  `json:"current"`
	Message string  `json:"message"`
	Since   since   `json:"since"`
	Version scalar  `json:"version"`
	Life    string  `json:"life"`
	Error   *scalar `json:"status-error"`
}

type printedMachine struct {
	Agent        printedState            `json:"juju-status"`
	Instance     printedState            `json:"machine-status"`
	Modification printedState            `json:"modification-status"`
	Hostname     scalar                  `json:"hostname"`
	DNSName      string                  `json:"dns-name"`
	IPAddresses  []string                `json:"ip-addresses"`
	InstanceID   scalar                  `json:"instance-id"`
	DisplayName  string                  `json:"display-name"`
	Series       string                  `json:"series"`
	Base         juju.Base               `json:"base"`
	Hardware     string                  `json:"hardware"`
	Containers   members[printedMachine] `json:"containers"`
	Error        *scalar                 `json:"status-error"`
}

// printedApplication is an application or, with a URL, a SAAS.
type printedApplication struct {
	Charm         string                     `json:"charm"`
	CharmName     string                     `json:"charm-name"`
	CharmRev      scalar                     `json:"charm-rev"`
	CharmChannel  string                     `json:"charm-channel"`
	CharmOrigin   scalar                     `json:"charm-origin"`
	CanUpgradeTo  scalar                     `json:"can-upgrade-to"`
	Exposed       scalar                     `json:"exposed"`
	OS            scalar                     `json:"os"`
	Series        string                     `json:"series"`
	Base          juju.Base                  `json:"base"`
	Scale         scalar                     `json:"scale"`
	ProviderID    string                     `json:"provider-id"`
	Address       string                     `json:"address"`
	Life          string                     `json:"life"`
	Status        printedState               `json:"application-status"`
	Relations     map[string][]relatedApp    `json:"relations"`
	Bindings      map[string]scalar          `json:"endpoint-bindings"`
	Endpoints     map[string]printedEndpoint `json:"endpoints"`
	SubordinateTo []string                   `json:"subordinate-to"`
	Units         members[printedUnit]       `json:"units"`
	Version       scalar                     `json:"version"`
	URL           string                     `json:"url"`
	Error         *scalar                    `json:"status-error"`
}

type printedOffer struct {
	Application scalar                     `json:"application"`
	Active      scalar                     `json:"active-connected-count"`
	Total       scalar                     `json:"total-connected-count"`
	Endpoints   map[string]printedEndpoint `json:"endpoints"`
	Error       *scalar                    `json:"status-error"`
}

// printedEndpoint is an endpoint of a SAAS or an offer.
type printedEndpoint struct {
	Interface scalar `json:"interface"`
	Role      scalar `json:"role"`
}

type printedUnit struct {
	Workload      printedState         `json:"workload-status"`
	Agent         printedState         `json:"juju-status"`
	Leader        scalar               `json:"leader"`
	UpgradingFrom scalar               `json:"upgrading-from"`
	Machine       scalar               `json:"machine"`
	OpenPorts     []string             `json:"open-ports"`
	PublicAddress string               `json:"public-address"`
	Address       string               `json:"address"`
	ProviderID    string               `json:"provider-id"`
	Subordinates  members[printedUnit] `json:"subordinates"`
	Error         *scalar              `json:"status-error"`
}

// printedStorage is a storage instance, a filesystem or a volume.
type printedStorage struct {
	Storage     string       `json:"storage"`
	Volume      scalar       `json:"volume"`
	Pool        string       `json:"pool"`
	Size        scalar       `json:"size"`
	Life        string       `json:"life"`
	Status      printedState `json:"status"`
	Kind        scalar       `json:"kind"`
	Attachments struct {
		Units      map[string]printedAttachment `json:"units"`
		Machines   map[string]printedAttachment `json:"machines"`
		Containers map[string]printedAttachment `json:"containers"`
	} `json:"attachments,case:ignore"` // a filesystem's has a capital up to Juju 3.2
	Error *scalar `json:"status-error"`
}

// printedAttachment has a Location for a unit, and a MountPoint for a machine or a pod.
type printedAttachment struct {
	Location   scalar `json:"location"`
	MountPoint scalar `json:"mount-point"`
}

// members is an object of entities, in which a malformed one does not cost the others.
type members[T any] []*member[T]

type member[T any] struct {
	name      string
	value     T
	malformed error
}

func (m *members[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*m = members[T]{}
	if dec.PeekKind() != '{' {
		return json.UnmarshalDecode(dec, &struct{}{}) // accepts null, and says what else it found
	}
	if _, err := dec.ReadToken(); err != nil {
		return err
	}
	for depth := dec.StackDepth(); dec.PeekKind() != '}'; {
		name, err := dec.ReadToken()
		if err != nil {
			return err
		}
		entity := &member[T]{name: name.String()}
		*m = append(*m, entity)
		err = json.UnmarshalDecode(dec, &entity.value)
		if _, misshapen := errors.AsType[*json.SemanticError](err); misshapen {
			entity.malformed = describe(err)
			err = skipRestOfMember(dec, depth)
		}
		if err != nil {
			return err
		}
	}
	_, err := dec.ReadToken()
	return err
}

func skipRestOfMember(dec *jsontext.Decoder, depth int) error {
	for {
		if _, tokens := dec.StackIndex(depth); dec.StackDepth() == depth && tokens%2 == 0 {
			return nil
		}
		if _, err := dec.ReadToken(); err != nil {
			return err
		}
	}
}

// scalar is the text of a string, number or boolean: YAML, and tools that rewrite JSON, blur the difference.
type scalar string

func (s *scalar) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if kind := dec.PeekKind(); kind == '{' || kind == '[' || kind == 'n' {
		return json.UnmarshalDecode(dec, (*string)(s))
	}
	token, err := dec.ReadToken()
	if err == nil {
		*s = scalar(token.String())
	}
	return err
}

func (s scalar) isTrue() bool { return strings.EqualFold(string(s), "true") }

func (s scalar) count() (n int, known bool) {
	n, err := strconv.Atoi(strings.TrimSuffix(string(s), ".0"))
	return max(n, 0), err == nil
}

// relatedApp is a name up to early 3.x clients, and an object after.
type relatedApp struct {
	Name      string `json:"related-application"`
	Interface scalar `json:"interface"`
	Scope     scalar `json:"scope"`
}

func (r *relatedApp) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == '"' {
		return json.UnmarshalDecode(dec, &r.Name)
	}
	type fields relatedApp
	return json.UnmarshalDecode(dec, (*fields)(r))
}
