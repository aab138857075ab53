package sim

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"
)

// SetCurrentModel sets the "owner/model" that the store names as current. "" leaves it unset.
func (c *Controller) SetCurrentModel(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.current = name
}

// WriteStore writes a Juju client store into dir, replacing its files, with this controller as the
// current one and the others beside it. It holds the credentials that are valid now.
func (c *Controller) WriteStore(dir string, others ...*Controller) error {
	if c.options.Cluster != (ClusterAccess{}) {
		if err := c.writeCloud(dir); err != nil {
			return err
		}
	}
	controllers, accounts, models := object{}, object{}, object{}
	for _, each := range append([]*Controller{c}, others...) {
		name := each.Name()
		controllers[name] = each.storedDetails()
		accounts[name] = each.storedAccount()
		models[name] = each.storedModels()
		if err := each.writeCookies(dir); err != nil {
			return err
		}
	}
	return c.writeEntries(dir, controllers, accounts, models)
}

// WriteBootstrapStore writes the store as it is while "juju bootstrap" runs: no endpoints, and no
// current model. WriteStore then finishes the bootstrap.
func (c *Controller) WriteBootstrapStore(dir string) error {
	if err := c.writeCloud(dir); err != nil {
		return err
	}
	details, m := c.storedDetails(), c.controllerModel
	details["api-endpoints"] = []string{}
	delete(details, "agent-version")
	models := object{"models": object{m.Name(): object{"uuid": m.UUID(), "type": m.modelType()}}}
	return c.writeEntries(dir, object{c.Name(): details}, object{c.Name(): c.storedAccount()}, object{c.Name(): models})
}

// ClusterAccess is how to reach a Kubernetes API.
type ClusterAccess struct{ Endpoint, CACert, Token string }

// writeCloud writes what only the client that ran the bootstrap has.
func (c *Controller) writeCloud(dir string) error {
	m, access := c.controllerModel, c.options.Cluster
	cloud, region := m.options.Cloud, m.options.Region
	err := writeYAML(dir, "bootstrap-config.yaml", object{"controllers": object{c.Name(): object{
		"controller-config":     object{"api-port": 17070, "state-port": 37017},
		"model-config":          object{"name": "controller", "type": m.provider()},
		"controller-model-uuid": m.UUID(), "type": m.provider(), "endpoint": access.Endpoint,
		"cloud": cloud, "region": region, "credential": cloud,
	}}})
	if access == (ClusterAccess{}) {
		return err
	}
	return errors.Join(err,
		writeYAML(dir, "clouds.yaml", object{"clouds": object{cloud: object{
			"type": "kubernetes", "host-cloud-region": "maas/" + region, "auth-types": []string{"oauth2"},
			"endpoint": access.Endpoint, "ca-certificates": []string{access.CACert},
			"regions": object{region: object{"endpoint": access.Endpoint}},
		}}}),
		writeYAML(dir, "credentials.yaml", object{"credentials": object{cloud: object{
			cloud: object{"auth-type": "oauth2", "Token": access.Token},
		}}}),
	)
}

func (c *Controller) writeEntries(dir string, controllers, accounts, models object) error {
	// controllers.yaml goes last, because it is what tells a reader that the rest is there.
	return errors.Join(
		writeYAML(dir, "accounts.yaml", object{"controllers": accounts}),
		writeYAML(dir, "models.yaml", object{"controllers": models}),
		writeYAML(dir, "controllers.yaml", object{"controllers": controllers, "current-controller": c.Name()}),
	)
}

func (c *Controller) storedDetails() object {
	var endpoints []string
	c.mu.Lock()
	others := slices.Clone(c.otherAddresses)
	c.mu.Unlock()
	for _, address := range slices.Concat(c.Addresses(), others) {
		endpoints = append(endpoints, address+c.options.PathPrefix)
	}
	details := object{
		"uuid": c.uuid, "api-endpoints": endpoints, "ca-cert": c.CACert(), "agent-version": c.Version(),
		"cloud": c.main.options.Cloud, "region": c.main.options.Region, "type": c.main.provider(),
	}
	if name := c.options.PublicHostname; name != "" {
		details["public-hostname"] = name
	}
	if c.identity.method.viaJIMM() {
		details["oidc-login"] = true
	}
	return details
}

func (c *Controller) storedAccount() object {
	credentials := c.Credentials()
	account := object{"user": credentials.User, "last-known-access": "login"}
	if c.userAccess() == Admin {
		account["last-known-access"] = "superuser"
	}
	switch c.identity.method {
	case Password:
		account["password"] = credentials.Password
	case SessionToken:
		account["access-token"] = credentials.SessionToken
	}
	return account
}

func (c *Controller) storedModels() object {
	models := object{}
	for _, m := range c.Models() {
		models[m.Name()] = object{"uuid": m.UUID(), "type": m.modelType()}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.current == "" {
		return object{"models": models}
	}
	return object{"models": models, "current-model": c.current}
}

func (c *Controller) writeCookies(dir string) error {
	if method := c.identity.method; method != LocalMacaroon && method != ExternalUser {
		return nil
	}
	jar := []object{{
		"Name": "macaroon-" + c.uuid[:8], "Value": c.Credentials().Cookie, "Path": "/",
		"Domain": cmp.Or(c.options.PublicHostname, c.uuid), "Expires": time.Now().Add(24 * time.Hour).UTC(),
		"Persistent": true, "HostOnly": true,
	}}
	return replaceFile(filepath.Join(dir, "cookies", c.Name()+".json"), must(json.Marshal(jar)))
}

func writeYAML(dir, name string, content object) error {
	return replaceFile(filepath.Join(dir, name), must(yaml.Marshal(content)))
}

// replaceFile writes atomically, as Juju does, so that a client may read at any moment.
func replaceFile(path string, data []byte) error {
	temporary := path + "." + rand.Text()
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = os.WriteFile(temporary, data, 0o600)
	}
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		return fmt.Errorf("writing the simulated client store: %w", err)
	}
	return nil
}

// AlsoAt adds an address to the api-endpoints of the stores written from now on. A real store keeps
// an old address even after another server has taken it.
func (c *Controller) AlsoAt(address string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.otherAddresses = append(c.otherAddresses, address)
}
