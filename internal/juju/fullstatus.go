package juju

import "time"

// FullStatus is the reply to Client.FullStatus, cut to what a monitor shows.
// Any map or list may be nil, but none holds a nil entry.
type FullStatus struct {
	Model               ModelStatus                   `json:"model"`
	Machines            map[string]*Machine           `json:"machines"`
	Applications        map[string]*Application       `json:"applications"`
	RemoteApplications  map[string]*RemoteApplication `json:"remote-applications"`
	Offers              map[string]*Offer             `json:"offers"`
	Relations           []*Relation                   `json:"relations"`
	Storage             []*Storage                    `json:"storage"`
	Filesystems         []*Filesystem                 `json:"filesystems"`
	Volumes             []*Volume                     `json:"volumes"`
	ControllerTimestamp Time                          `json:"controller-timestamp"`

	// Received is when the reply was in, before decoding, by this computer's clock.
	// DecodeFullStatus leaves it zero.
	Received time.Time `json:"-"`

	// StorageRefused is the controller's reason, if the reply had to be asked for without storage.
	StorageRefused string `json:"-"`

	// Unreadable lists the malformed entities, which are missing above. What was nested in one
	// (containers, units, subordinates) is missing too, and is listed by itself.
	Unreadable []Unreadable `json:"-"`
}

// Status is one status record of an entity.
type Status struct {
	Status  string     `json:"status"`
	Message string     `json:"info"`
	Since   Time       `json:"since"`
	Version string     `json:"version"` // of the agent
	Life    string     `json:"life"`    // of a machine or unit, on its agent's status; "" is alive
	Data    StatusData `json:"data"`
	Err     *APIError  `json:"err"` // the controller could not read this status
}

// StatusData is the part of a status's free-form data that has a fixed meaning.
type StatusData struct {
	Hook       string // the failed hook; FullStatus leaves it out
	RemoteUnit string // the other end of a failed relation hook
	RelationID string // the relation of a failed relation hook
	Transient  bool   // a provisioning retry has been requested
}

// ModelStatus describes the model itself.
type ModelStatus struct {
	Name             string `json:"name"`
	Type             string `json:"type"` // iaas or caas
	CloudTag         string `json:"cloud-tag"`
	Region           string `json:"region"`
	Version          string `json:"version"`
	AvailableVersion string `json:"available-version"`
	SLA              string `json:"sla"` // not in 4.0
	Status           Status `json:"model-status"`
}

// Machine is a machine or a container. Its id is its key in the map.
type Machine struct {
	Agent        Status              `json:"agent-status"`
	Instance     Status              `json:"instance-status"`
	Modification Status              `json:"modification-status"`
	InstanceID   string              `json:"instance-id"` // "pending" until provisioned
	DisplayName  string              `json:"display-name"`
	Hostname     string              `json:"hostname"`
	DNSName      string              `json:"dns-name"`
	IPAddresses  []string            `json:"ip-addresses"`
	Series       string              `json:"series"` // 2.x only
	Base         Base                `json:"base"`
	Constraints  string              `json:"constraints"`
	Hardware     string              `json:"hardware"`
	Containers   map[string]*Machine `json:"containers"` // by full id
}

// Application is an application and its principal units.
type Application struct {
	Charm           string              `json:"charm"` // a URL
	CharmChannel    string              `json:"charm-channel"`
	CharmRev        int                 `json:"charm-rev"` // from 3.6; before, only in the URL
	CanUpgradeTo    string              `json:"can-upgrade-to"`
	Series          string              `json:"series"`
	Base            Base                `json:"base"`
	Exposed         bool                `json:"exposed"`
	Life            string              `json:"life"`
	Relations       map[string][]string `json:"relations"` // applications by endpoint
	SubordinateTo   []string            `json:"subordinate-to"`
	Units           map[string]*Unit    `json:"units"`
	Status          Status              `json:"status"`
	WorkloadVersion string              `json:"workload-version"`
	Scale           int                 `json:"int"` // Kubernetes only; the key really is "int"
	ProviderID      string              `json:"provider-id"`
	PublicAddress   string              `json:"public-address"`
	Err             *APIError           `json:"err"` // when set, the rest may be blank

	// Bindings has the space of every endpoint, related or not, mixed with extra bindings and "".
	Bindings map[string]string `json:"endpoint-bindings"`
	// Interfaces is by related endpoint. Only what the juju command prints has it; the controller sends Relations.
	Interfaces map[string]string `json:"-"`
	// Scopes, Store and OS come from the juju command too. Scopes is by endpoint and related application.
	Scopes    map[[2]string]string `json:"-"`
	Store, OS string               `json:"-"`
}

// Unit is a principal or subordinate unit. Its name is its key in the map.
type Unit struct {
	Agent           Status           `json:"agent-status"`
	Workload        Status           `json:"workload-status"`
	WorkloadVersion string           `json:"workload-version"`
	Machine         string           `json:"machine"` // "" for a subordinate, and until placed
	OpenedPorts     []string         `json:"opened-ports"`
	PublicAddress   string           `json:"public-address"`
	Address         string           `json:"address"`     // of the pod
	ProviderID      string           `json:"provider-id"` // the pod
	Charm           string           `json:"charm"`       // only while it differs from the application's
	Leader          bool             `json:"leader"`
	Subordinates    map[string]*Unit `json:"subordinates"`
}

// RemoteApplication is a consumed offer, which the juju command calls SAAS.
type RemoteApplication struct {
	OfferURL  string              `json:"offer-url"`
	OfferName string              `json:"offer-name"`
	Endpoints []RemoteEndpoint    `json:"endpoints"`
	Life      string              `json:"life"`
	Relations map[string][]string `json:"relations"`
	Status    Status              `json:"status"`
	Err       *APIError           `json:"err"`
}

// RemoteEndpoint is an endpoint of an offer, related or not.
type RemoteEndpoint struct {
	Name      string `json:"name"`
	Role      string `json:"role"`
	Interface string `json:"interface"`
}

// Offer is an application offered to other models. Only model admins are sent these.
type Offer struct {
	Application     string                    `json:"application-name"`
	Endpoints       map[string]RemoteEndpoint `json:"endpoints"`
	ActiveConnected int                       `json:"active-connected-count"`
	TotalConnected  int                       `json:"total-connected-count"`
	Err             *APIError                 `json:"err"`
}

// Relation joins two endpoints, or one for peers.
type Relation struct {
	ID        int                `json:"id"`
	Key       string             `json:"key"`
	Interface string             `json:"interface"`
	Scope     string             `json:"scope"`
	Endpoints []RelationEndpoint `json:"endpoints"`
	Status    Status             `json:"status"`
}

// RelationEndpoint is one end of a relation.
type RelationEndpoint struct {
	Application string `json:"application"`
	Name        string `json:"name"`
	Role        string `json:"role"`
	Subordinate bool   `json:"subordinate"`
}

// Storage is a storage instance. The provider's errors are on its Filesystem or Volume.
type Storage struct {
	Tag         string                       `json:"storage-tag"`
	OwnerTag    string                       `json:"owner-tag"`
	Kind        int                          `json:"kind"` // 0 if unknown
	Life        string                       `json:"life"`
	Persistent  bool                         `json:"persistent"`
	Status      Status                       `json:"status"`
	Attachments map[string]StorageAttachment `json:"attachments"` // by unit tag
}

// The kinds of Storage.
const (
	BlockStorage      = 1
	FilesystemStorage = 2
)

// StorageAttachment is where a unit sees a storage instance.
type StorageAttachment struct {
	MachineTag string `json:"machine-tag"`
	Location   string `json:"location"`
	Life       string `json:"life"`
}

// Filesystem backs filesystem storage.
type Filesystem struct {
	Tag       string      `json:"filesystem-tag"`
	VolumeTag string      `json:"volume-tag"`
	Info      StorageInfo `json:"info"`
	Life      string      `json:"life"`
	Status    Status      `json:"status"`
	Storage   *Storage    `json:"storage"` // nil if not assigned

	MachineAttachments map[string]FilesystemAttachment `json:"machine-attachments"`
	UnitAttachments    map[string]FilesystemAttachment `json:"unit-attachments"` // on Kubernetes
}

// FilesystemAttachment is where a machine or a pod mounts a filesystem.
type FilesystemAttachment struct {
	MountPoint string `json:"mount-point"`
}

// Volume backs block storage or a filesystem.
type Volume struct {
	Tag     string      `json:"volume-tag"`
	Info    StorageInfo `json:"info"`
	Life    string      `json:"life"`
	Status  Status      `json:"status"`
	Storage *Storage    `json:"storage"` // nil if not assigned
}

// StorageInfo is the pool and size of a filesystem or volume.
type StorageInfo struct {
	Pool    string `json:"pool"`
	SizeMiB uint64 `json:"size"`
}
