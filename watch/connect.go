package watch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"

	"jtop/internal/juju"
	"jtop/internal/kube"
)

func (s *jujuSource) connect(ctx context.Context) (*juju.Conn, error) {
	// Once the screen is up, it has the terminal.
	interactive := s.heard.IsZero() && (s.mode != ModeScreen || !s.started.isOpen())
	return s.options.connect(ctx, s.target, interactive)
}

func (o *Options) connect(ctx context.Context, target juju.Target, interactive bool) (*juju.Conn, error) {
	options := juju.Options{
		Log: o.Debug, Credentials: o.credentials,
		PingInterval: o.timing.ping, Silence: o.timing.silence, DialTimeout: o.timing.silence, LoginTimeout: o.timing.login,
	}
	if interactive {
		options.Password, options.Visit = o.Password, o.Visit
	}
	tunnel, err := tunnelTo(target.Controller)
	if err != nil {
		return nil, err
	}
	if tunnel != nil {
		options.Dial = func(ctx context.Context) (net.Conn, error) { return tunnel.DialContext(ctx, "tcp", "") }
	}
	return juju.Connect(ctx, target, options)
}

// tunnelTo returns nil for a controller that is dialled directly.
func tunnelTo(controller juju.Controller) (*kube.Tunnel, error) {
	proxy := controller.Proxy
	if proxy == nil {
		return nil, nil
	}
	if proxy.Type != juju.ProxyPortForward {
		return nil, fmt.Errorf("%w: controller %s is reached through a proxy of type %q; use --via-cli", juju.ErrProtocol, controller.Name, proxy.Type)
	}
	c := proxy.Config
	return kube.NewTunnel(kube.Proxy{
		APIHost: c.APIHost, CACert: c.CACert, Namespace: c.Namespace, Service: c.Service, RemotePort: c.RemotePort, Token: c.Token.Reveal(),
	})
}

// reload rereads the store for new endpoints and credentials. A store that cannot be read leaves the old ones in use.
func (s *jujuSource) reload() error {
	if s.cli != nil {
		return nil
	}
	target, err := s.target.Reload()
	switch {
	case err == nil:
		s.target = target
	case s.bootstrapping && (errors.Is(err, juju.ErrUnknownController) || errors.Is(err, juju.ErrNoStore)):
		return errBootstrapFailed
	default:
		s.debug.Debug("cannot reread the client store", "error", err)
	}
	return nil
}

// storedCredentials is a digest of the files that a login is made from.
func (s *jujuSource) storedCredentials() [sha256.Size]byte {
	var all []byte
	if store := s.target.Store(); store != nil {
		for _, name := range []string{"accounts.yaml", "controllers.yaml", filepath.Join("cookies", s.target.Controller.Name+".json")} {
			text, _ := os.ReadFile(filepath.Join(store.Dir, name)) // a file that is absent counts as empty
			all = append(all, text...)
		}
	}
	return sha256.Sum256(all)
}

// awaitNewCredentials holds back the next login until it could go differently, so that no account gets locked out.
func (s *jujuSource) awaitNewCredentials(ctx context.Context, rejected [sha256.Size]byte) {
	if s.cli != nil {
		rejected = s.storedCredentials() // juju rewrites its cookies even when it fails
	}
	for s.storedCredentials() == rejected && sleep(ctx, s.timing.storeCheck) {
		continue
	}
}

func cliModel(options *Options, target juju.Target, selectErr error) string {
	switch {
	case selectErr == nil:
		return target.String()
	case options.Controller != "" && !strings.Contains(options.Model, ":"):
		return options.Controller + ":" + options.Model
	}
	return options.Model
}
