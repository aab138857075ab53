package juju

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Store is the juju command's client store, as it was when loaded.
type Store struct {
	Dir               string
	CurrentController string

	controllers map[string]Controller
	accounts    map[string]account
	getenv      func(string) string
}

// Controller is what the store knows about one controller.
type Controller struct {
	Name           string              `yaml:"-"`
	UUID           string              `yaml:"uuid"`
	Endpoints      []string            `yaml:"api-endpoints"`
	CACert         string              `yaml:"ca-cert"`
	PublicHostname string              `yaml:"public-hostname"`
	DNSCache       map[string][]string `yaml:"dns-cache"`
	Cloud          string              `yaml:"cloud"`
	Region         string              `yaml:"region"`
	CloudType      string              `yaml:"type"`
	AgentVersion   string              `yaml:"agent-version"` // may be stale
	OIDCLogin      bool                `yaml:"oidc-login"`
	Proxy          *Proxy              `yaml:"proxy-config"` // nil if there is none

	CurrentModel string  `yaml:"-"`
	Models       []Model `yaml:"-"` // by name; only a cache
}

// ProxyPortForward is the one Proxy.Type that Juju writes.
const ProxyPortForward = "kubernetes-port-forward"

// Proxy is a tunnel that replaces a controller's endpoints. Open it and pass it as Options.Dial.
type Proxy struct {
	Type   string      `yaml:"type"`
	Config PortForward `yaml:"config"`
}

// PortForward is the way to a controller's pod.
type PortForward struct {
	APIHost    string `yaml:"api-host"`
	CACert     string `yaml:"ca-cert"`
	Namespace  string `yaml:"namespace"`
	RemotePort string `yaml:"remote-port"`
	Service    string `yaml:"service"`
	Token      Secret `yaml:"service-account-token"`
}

// Model identifies a model on a controller.
type Model struct {
	Name string `yaml:"-"` // owner/model
	UUID string `yaml:"uuid"`
	Type string `yaml:"type"` // iaas or caas
}

type account struct {
	User     string `yaml:"user"`
	Password Secret `yaml:"password"`
	Token    Secret `yaml:"access-token"`
}

// local reports whether the controller itself, not an identity provider, knows the user.
func (a account) local() bool { return a.User != "" && !strings.Contains(a.User, "@") }

// storeDir returns where the juju command keeps its store, or "" if there is no home directory.
func storeDir(getenv func(string) string, goos string) string {
	under := func(dir string, elem string) string {
		if dir == "" {
			return ""
		}
		return filepath.Join(dir, elem)
	}
	if goos == "windows" {
		return cmp.Or(getenv("JUJU_DATA"), under(getenv("APPDATA"), "Juju"))
	}
	home := cmp.Or(getenv("SNAP_REAL_HOME"), getenv("HOME"))
	return cmp.Or(getenv("JUJU_DATA"), under(getenv("XDG_DATA_HOME"), "juju"), under(home, ".local/share/juju"))
}

// LoadStore reads the client store. getenv also supplies JUJU_MODEL, JUJU_CONTROLLER, JAAS client
// credentials and HTTP proxies later on. The error is ErrNoStore or ErrBrokenStore.
func LoadStore(getenv func(string) string) (*Store, error) {
	const next = "run `juju bootstrap` or `juju login`, set JUJU_DATA, or see jtop at work with `jtop demo`"
	s := &Store{Dir: storeDir(getenv, runtime.GOOS), getenv: getenv}
	if s.Dir == "" {
		return nil, fail(ErrNoStore, "there is no home directory to hold Juju's client store", next)
	}
	var controllers struct {
		Current     string                `yaml:"current-controller"`
		Controllers map[string]Controller `yaml:"controllers"`
	}
	if err := s.readYAML("controllers.yaml", &controllers); err != nil {
		return nil, err
	}
	if len(controllers.Controllers) == 0 {
		return nil, fail(ErrNoStore, fmt.Sprintf("no Juju controllers are registered in %s", s.Dir), next)
	}
	var accounts struct {
		Controllers map[string]account `yaml:"controllers"`
	}
	if err := s.readYAML("accounts.yaml", &accounts); err != nil {
		return nil, err
	}
	var models struct {
		Controllers map[string]struct {
			Current string           `yaml:"current-model"`
			Models  map[string]Model `yaml:"models"`
		} `yaml:"controllers"`
	}
	if err := s.readYAML("models.yaml", &models); err != nil {
		return nil, err
	}

	s.CurrentController = controllers.Current
	s.controllers = controllers.Controllers
	s.accounts = accounts.Controllers
	for name, controller := range s.controllers {
		cached := models.Controllers[name]
		controller.Name = name
		controller.CurrentModel = cached.Current
		for _, modelName := range slices.Sorted(maps.Keys(cached.Models)) {
			model := cached.Models[modelName]
			model.Name = modelName
			controller.Models = append(controller.Models, model)
		}
		if controller.Proxy != nil && controller.Proxy.Type == "" {
			controller.Proxy = nil
		}
		s.controllers[name] = controller
	}
	return s, nil
}

// Controllers lists the controllers by name.
func (s *Store) Controllers() []Controller {
	byName := func(a, b Controller) int { return cmp.Compare(a.Name, b.Name) }
	return slices.SortedFunc(maps.Values(s.controllers), byName)
}
