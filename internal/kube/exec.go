package kube

import (
	"context"
	"crypto/tls"
	"errors"
	"os"
	"os/exec"
	"time"

	"github.com/go-json-experiment/json"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd/api"

	"jtop/internal/process"
)

// maxPluginOutput is far more than a token or a certificate chain takes.
const maxPluginOutput = 1 << 20

// execCommand runs a kubeconfig's exec credential plugin. client-go's own runner cannot be used under a full-screen
// program: it gives the plugin our stderr and terminal, and cannot be interrupted.
type execCommand struct {
	origin string
	exec   *api.ExecConfig
	// info is the JSON that the plugin is given in KUBERNETES_EXEC_INFO.
	info string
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

	keyPair tls.Certificate
}

func (c *execCredential) expired() bool { return !c.Expires.IsZero() && !time.Now().Before(c.Expires) }

func newExecCommand(origin string, config *rest.Config) (*execCommand, error) {
	command := &execCommand{origin: origin, exec: config.ExecProvider}
	request := execRequest{APIVersion: command.exec.APIVersion, Kind: "ExecCredential"}
	if command.exec.ProvideClusterInfo {
		if c, err := rest.ConfigToExecCluster(config); err == nil {
			request.Spec.Cluster = &execCluster{
				Server: c.Server, ServerName: c.TLSServerName, Insecure: c.InsecureSkipTLSVerify,
				CA: c.CertificateAuthorityData, Config: c.Config,
			}
		}
	}
	info, err := json.Marshal(request)
	if err != nil {
		return nil, command.failed("has unusable settings")
	}
	command.info = string(info)
	return command, nil
}

// fingerprint is the same for commands that would give the same credential.
func (c *execCommand) fingerprint() string {
	return digest(c.exec.Command, c.exec.Args, c.exec.Env, c.info)
}

func (c *execCommand) run(ctx context.Context) (*execCredential, error) {
	stdout := process.Output{Limit: maxPluginOutput}
	cmd := exec.CommandContext(ctx, c.exec.Command, c.exec.Args...)
	cmd.Env = append(os.Environ(), "KUBERNETES_EXEC_INFO="+c.info)
	for _, variable := range c.exec.Env {
		cmd.Env = append(cmd.Env, variable.Name+"="+variable.Value)
	}
	cmd.Stdout = &stdout // stderr is dropped, not quoted: it may hold a secret
	cmd.WaitDelay = time.Second
	process.Isolate(cmd)
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return nil, c.tooSlow()
	case errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist):
		return nil, ErrBadConfig.errorf("%s needs the credential plugin %q: install it", c.origin, c.exec.Command)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return nil, c.failed("failed (" + err.Error() + ")")
	}
	return c.decode(stdout.Data)
}

func (c *execCommand) decode(output []byte) (*execCredential, error) {
	var reply struct {
		Status execCredential `json:"status"`
	}
	err := json.Unmarshal(output, &reply, lenient())
	credential := &reply.Status
	if err != nil || credential.Token+credential.Key == "" {
		return nil, c.failed("gave no credential")
	}
	if credential.Key != "" {
		credential.keyPair, err = tls.X509KeyPair([]byte(credential.Certificate), []byte(credential.Key))
		if err != nil {
			return nil, c.failed("gave an unusable certificate")
		}
	}
	return credential, nil
}

const pluginAdvice = "jtop does not let it prompt, so log in with kubectl first"

func (c *execCommand) failed(how string) error {
	return ErrRejected.errorf("the credential plugin %q of %s %s; %s", c.exec.Command, c.origin, how, pluginAdvice)
}

func (c *execCommand) tooSlow() error {
	return ErrUnreachable.errorf("the credential plugin %q of %s did not finish; %s",
		c.exec.Command, c.origin, pluginAdvice)
}
