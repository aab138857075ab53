package kube

import (
	"cmp"
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"k8s.io/client-go/rest"

	"jtop/model"
)

// Cluster is an API server and a login for it. It holds no connection, and is safe for concurrent use.
type Cluster struct {
	origin   string
	access   model.ClusterAccess
	server   *url.URL
	config   *rest.Config
	tls      *tls.Config
	plugin   *plugin // nil if the login needs none
	throttle *throttle
	// fingerprint changes with the server or the login.
	fingerprint string
	renewal     *renewal // nil unless a search found the cluster
}

// String names the cluster for messages: where its login came from, and its address.
func (c *Cluster) String() string { return fmt.Sprintf("%s (%s)", c.server.Host, c.origin) }

func (c *Cluster) address() string { return strings.TrimSuffix(c.server.String(), "/") }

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
	config.Insecure = c.SkipTLSVerify
	if !c.SkipTLSVerify {
		config.CAData = []byte(strings.Join(c.CACertificates, "\n"))
	}
	return newCluster(fmt.Sprintf("Juju's cloud %q", c.Name), config, model.ClusterAccess{})
}

func newCluster(origin string, config *rest.Config, access model.ClusterAccess) (*Cluster, error) {
	server, ok := parseServer(config.Host)
	if !ok {
		return nil, ErrBadConfig.errorf("%s has no valid server address: it should read https://HOST:PORT", origin)
	}
	access.Server = server.Host
	cluster := &Cluster{origin: origin, access: access, server: server, config: config, throttle: &throttle{}}

	hasLogin := config.BearerToken+config.CertFile != "" || len(config.CertData) > 0
	if config.ExecProvider != nil && !hasLogin {
		command, err := newExecCommand(origin, config)
		if err != nil {
			return nil, err
		}
		cluster.plugin = &plugin{execCommand: command}
	}
	if provider := config.AuthProvider; provider != nil {
		// Refreshing such a token rewrites the kubeconfig, which is left to kubectl.
		config.BearerToken = cmp.Or(config.BearerToken, provider.Config["id-token"], provider.Config["access-token"])
	}
	config.BearerToken = strings.TrimSpace(config.BearerToken)
	if strings.ContainsFunc(config.BearerToken, unicode.IsControl) {
		return nil, ErrBadConfig.errorf("%s has a token with a line break in it: put it on one line", origin)
	}
	config.ExecProvider, config.AuthProvider = nil, nil
	config.UserAgent = "jtop"

	tlsConfig, err := rest.TLSConfigFor(config)
	if err != nil {
		return nil, ErrBadConfig.errorf("%s has an unusable certificate or key (%v): fetch its credentials again",
			origin, err)
	}
	cluster.tls = cmp.Or(tlsConfig, &tls.Config{MinVersion: tls.VersionTLS12})
	cluster.fingerprint = cluster.takeFingerprint()
	return cluster, nil
}

func parseServer(host string) (*url.URL, bool) {
	if !strings.Contains(host, "://") {
		host = "https://" + host
	}
	server, err := url.Parse(host)
	if err != nil || server.Hostname() == "" {
		return nil, false
	}
	server.User = nil
	return server, server.Scheme == "https" || server.Scheme == "http"
}

// takeFingerprint covers the files that the login names, since a certificate is often renewed in place.
func (c *Cluster) takeFingerprint() string {
	config := rest.CopyConfig(c.config)
	_ = rest.LoadTLSFiles(config) // they have just been read; one that has gone since counts as empty
	var plugin, proxy string
	if c.plugin != nil {
		plugin = c.plugin.fingerprint()
	}
	if config.Proxy != nil {
		address, _ := config.Proxy(&http.Request{URL: c.server}) // a kubeconfig's is a constant
		proxy = fmt.Sprint(address)
	}
	return digest(c.origin, c.address(), proxy, config.ServerName, config.Insecure, config.CAData,
		config.BearerToken, config.Username, config.Password, config.CertData, config.KeyData,
		config.Impersonate, plugin)
}

// digest hashes values that hold no pointers.
func digest(values ...any) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%#v", values)
	return string(hash.Sum(nil))
}
