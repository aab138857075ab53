package juju

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Bootstrap is how a controller was, or is being, bootstrapped from this computer.
type Bootstrap struct {
	CloudType           string `yaml:"type"` // "kubernetes", "maas" and so on
	Cloud               string `yaml:"cloud"`
	Region              string `yaml:"region"`
	Endpoint            string `yaml:"endpoint"`
	Credential          string `yaml:"credential"`
	ControllerModelUUID string `yaml:"controller-model-uuid"`
}

// Bootstrap returns a controller's entry in bootstrap-config.yaml, or nil if it has none.
func (s *Store) Bootstrap(controller string) (*Bootstrap, error) {
	var file struct {
		Controllers map[string]*Bootstrap `yaml:"controllers"`
	}
	if err := s.readYAML("bootstrap-config.yaml", &file); err != nil {
		return nil, err
	}
	return file.Controllers[controller], nil
}

// KubernetesCloud is a cluster added with `juju add-k8s`.
type KubernetesCloud struct {
	Endpoint      string   `yaml:"endpoint"`
	CACerts       []string `yaml:"ca-certificates"`
	SkipTLSVerify bool     `yaml:"skip-tls-verify"`

	Credential *KubernetesCredential `yaml:"-"` // nil if the store has none, or several and no default
}

// KubernetesCredential holds a token, a client certificate, or a user name and password.
type KubernetesCredential struct {
	Token      Secret `yaml:"Token"`
	ClientCert string `yaml:"ClientCertificateData"`
	ClientKey  Secret `yaml:"ClientKeyData"`
	Username   string `yaml:"username"`
	Password   Secret `yaml:"password"`
}

// KubernetesCloud returns a stored cluster with the named credential, or with its default or only
// one if credential is "". It returns nil if the cloud is not stored or is of another type.
func (s *Store) KubernetesCloud(name, credential string) (*KubernetesCloud, error) {
	var clouds struct {
		Clouds map[string]struct {
			Type            string `yaml:"type"`
			KubernetesCloud `yaml:",inline"`
		} `yaml:"clouds"`
	}
	if err := s.readYAML("clouds.yaml", &clouds); err != nil {
		return nil, err
	}
	cloud := clouds.Clouds[name]
	if cloud.Type != "kubernetes" {
		return nil, nil
	}
	var err error
	cloud.Credential, err = s.kubernetesCredential(name, credential)
	if err != nil {
		return nil, err
	}
	return &cloud.KubernetesCloud, nil
}

func (s *Store) kubernetesCredential(cloud, name string) (*KubernetesCredential, error) {
	var file struct {
		Credentials map[string]map[string]yaml.Node `yaml:"credentials"`
	}
	if err := s.readYAML("credentials.yaml", &file); err != nil {
		return nil, err
	}
	// A cloud's two settings share one map with its credentials.
	credentials := file.Credentials[cloud]
	name = cmp.Or(name, credentials["default-credential"].Value)
	delete(credentials, "default-credential")
	delete(credentials, "default-region")
	if name == "" && len(credentials) == 1 {
		name = slices.Collect(maps.Keys(credentials))[0]
	}
	node, ok := credentials[name]
	if !ok {
		return nil, nil
	}
	var credential *KubernetesCredential
	if node.Decode(&credential) != nil { // its error can quote a token
		path := filepath.Join(s.Dir, "credentials.yaml")
		cause := fmt.Sprintf("%s, line %d: not a Kubernetes credential", path, node.Line)
		return nil, fail(ErrBrokenStore, cause, "repair it, or add it again with `juju add-k8s`")
	}
	return credential, nil
}
