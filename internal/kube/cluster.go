package kube

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"k8s.io/client-go/rest"
)

// Cluster is an API server and a login for it. It holds no connection, and is safe for concurrent use.
type Cluster struct {
	origin string
	server *url.URL
	config *rest.Config
	tls    *tls.Config
	plugin *plugin
}

// String names the cluster for messages: where its login came from, and its address.
func (c *Cluster) String() string { return fmt.Sprintf("%s (%s)", c.server.Host, c.origin) }

// Cloud is a Kubernetes cloud and its credential, as Juju stores them. Certificates and keys are PEM.
// The name alone is enough to pick a kubeconfig context, as for a built-in cloud.
type Cloud struct {
	Name, Endpoint string
	CACertificates []string
	SkipTLSVerify  bool

	Token                        string
	ClientCertificate, ClientKey string
	Username, Password           string
}

func (c *Cloud) hasLogin() bool {
	return c.Endpoint != "" && cmp.Or(c.Token, c.ClientKey, c.Username) != ""
}

// Cluster returns the cloud's cluster, without dialling it.
func (c *Cloud) Cluster() (*Cluster, error) {
	config := &rest.Config{Host: c.Endpoint, BearerToken: c.Token}
	if c.Token == "" {
		config.Username, config.Password = c.Username, c.Password
	}
	if c.ClientKey != "" { // the oldest "certificate" credentials have a token, and a certificate with no key
		config.CertData, config.KeyData = []byte(c.ClientCertificate), []byte(c.ClientKey)
	}
	if config.Insecure = c.SkipTLSVerify; !c.SkipTLSVerify {
		config.CAData = []byte(strings.Join(c.CACertificates, "\n"))
	}
	return newCluster(fmt.Sprintf("Juju's cloud %q", c.Name), config)
}

func newCluster(origin string, config *rest.Config) (*Cluster, error) {
	host := config.Host
	if !strings.Contains(host, "://") {
		host = "https://" + host
	}
	server, err := url.Parse(host)
	if err != nil || server.Hostname() == "" || server.Scheme != "https" && server.Scheme != "http" {
		return nil, ErrBadConfig.errorf("%s has no valid server address: it should read https://HOST:PORT", origin)
	}
	server.User = nil
	cluster := &Cluster{origin: origin, server: server, config: config}

	if config.ExecProvider != nil && config.BearerToken == "" && len(config.CertData) == 0 && config.CertFile == "" {
		cluster.plugin = newPlugin(origin, config)
	}
	if provider := config.AuthProvider; provider != nil {
		// Refreshing such a token rewrites the kubeconfig, which is left to kubectl.
		config.BearerToken = cmp.Or(config.BearerToken, provider.Config["id-token"], provider.Config["access-token"])
	}
	if config.BearerToken = strings.TrimSpace(config.BearerToken); strings.ContainsFunc(config.BearerToken, unicode.IsControl) {
		return nil, ErrBadConfig.errorf("%s has a token with a line break in it: put it on one line", origin)
	}
	config.ExecProvider, config.AuthProvider, config.UserAgent = nil, nil, "jtop"

	if cluster.tls, err = rest.TLSConfigFor(config); err != nil {
		return nil, ErrBadConfig.errorf("%s has an unusable certificate or key (%v): fetch its credentials again", origin, err)
	}
	if cluster.tls == nil {
		cluster.tls = &tls.Config{MinVersion: tls.VersionTLS12}
	}
	if cluster.plugin != nil {
		cluster.tls.GetClientCertificate = cluster.plugin.certificate
	}
	return cluster, nil
}
