package kube

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/semaphore"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd/api"
)

// plugin runs a kubeconfig's exec credential plugin. client-go's own runner cannot be used under a full-screen
// program: it gives the plugin our stderr and terminal, and cannot be interrupted.
type plugin struct {
	origin  string
	exec    *api.ExecConfig
	request execRequest
	running *semaphore.Weighted
	cached  atomic.Pointer[execCredential]
}

type execRequest struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Spec       struct {
		Interactive bool         `json:"interactive"`
		Cluster     *execCluster `json:"cluster,omitzero"`
	} `json:"spec"`
}

type execCluster struct {
	Server     string `json:"server"`
	ServerName string `json:"tls-server-name,omitzero"`
	Insecure   bool   `json:"insecure-skip-tls-verify,omitzero"`
	CA         []byte `json:"certificate-authority-data,omitzero"`
	Config     any    `json:"config,omitzero"`
}

type execCredential struct {
	Token       string    `json:"token"`
	Certificate string    `json:"clientCertificateData"`
	Key         string    `json:"clientKeyData"`
	Expires     time.Time `json:"expirationTimestamp"`
}

func newPlugin(origin string, config *rest.Config) *plugin {
	p := &plugin{origin: origin, exec: config.ExecProvider, running: semaphore.NewWeighted(1)}
	p.request.APIVersion, p.request.Kind = p.exec.APIVersion, "ExecCredential"
	if p.exec.ProvideClusterInfo {
		if c, err := rest.ConfigToExecCluster(config); err == nil {
			p.request.Spec.Cluster = &execCluster{c.Server, c.TLSServerName, c.InsecureSkipTLSVerify, c.CertificateAuthorityData, c.Config}
		}
	}
	return p
}

func (p *plugin) authorize(req *http.Request) error {
	credential, err := p.credential(req.Context())
	if err == nil && credential.Token != "" {
		req.Header.Set("Authorization", "Bearer "+credential.Token)
	}
	return err
}

// certificate answers the handshake of a request that authorize has just seen.
func (p *plugin) certificate(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
	credential := p.cached.Load()
	if credential == nil || credential.Key == "" {
		return &tls.Certificate{}, nil
	}
	pair, err := tls.X509KeyPair([]byte(credential.Certificate), []byte(credential.Key))
	if err != nil {
		return nil, p.failed("gave an unusable certificate")
	}
	return &pair, nil
}

func (p *plugin) forget() { p.cached.Store(nil) }

func (p *plugin) credential(ctx context.Context) (*execCredential, error) {
	if p.running.Acquire(ctx, 1) != nil {
		return nil, p.tooSlow()
	}
	defer p.running.Release(1)
	if c := p.cached.Load(); c != nil && (c.Expires.IsZero() || time.Now().Before(c.Expires)) {
		return c, nil
	}
	c, err := p.run(ctx)
	p.cached.Store(c)
	return c, err
}

func (p *plugin) run(ctx context.Context) (*execCredential, error) {
	info, err := json.Marshal(p.request)
	if err != nil {
		return nil, p.failed("has unusable settings")
	}
	var stdout bytes.Buffer
	cmd := exec.CommandContext(ctx, p.exec.Command, p.exec.Args...)
	cmd.Env = append(os.Environ(), "KUBERNETES_EXEC_INFO="+string(info))
	for _, variable := range p.exec.Env {
		cmd.Env = append(cmd.Env, variable.Name+"="+variable.Value)
	}
	cmd.Stdout, cmd.WaitDelay = &stdout, time.Second // stderr is dropped, not quoted: it may hold a secret
	detach(cmd)
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return nil, p.tooSlow()
	case errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist):
		return nil, ErrBadConfig.errorf("%s needs the credential plugin %q: install it", p.origin, p.exec.Command)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return nil, p.failed("failed (" + err.Error() + ")")
	}
	var reply struct {
		Status execCredential `json:"status"`
	}
	if json.Unmarshal(stdout.Bytes(), &reply, lenient()) != nil || reply.Status.Token == "" && reply.Status.Key == "" {
		return nil, p.failed("gave no credential")
	}
	return &reply.Status, nil
}

const pluginAdvice = "jtop does not let it prompt, so log in with kubectl first"

func (p *plugin) failed(how string) error {
	return ErrRejected.errorf("the credential plugin %q of %s %s; %s", p.exec.Command, p.origin, how, pluginAdvice)
}

func (p *plugin) tooSlow() error {
	return ErrUnreachable.errorf("the credential plugin %q of %s did not finish; %s", p.exec.Command, p.origin, pluginAdvice)
}
