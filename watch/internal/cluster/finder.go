package cluster

import (
	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/watch/internal/source"
)

// Choice is what the user has said about where the cluster is.
type Choice struct {
	Kubeconfig, Context string
	// NoSystemFiles leaves out the kubeconfigs that distributions such as MicroK8s install.
	NoSystemFiles bool
}

// Explicit reports whether the user has named a cluster.
func (c Choice) Explicit() bool { return c.Kubeconfig != "" || c.Context != "" }

// Finder lists where a cluster may be described. It is safe for concurrent use.
type Finder struct {
	Choice
	env source.Env
	// cache lets every search share its tokens.
	cache kube.Cache
}

// NewFinder returns a Finder.
func NewFinder(env source.Env, choice Choice) *Finder { return &Finder{Choice: choice, env: env} }

// Check says what is wrong with a cluster that the user has named, without reaching it.
func (f *Finder) Check() error {
	if !f.Explicit() {
		return nil
	}
	_, err := kube.Open(f.kubeconfigs())
	return err
}

func (f *Finder) kubeconfigs() kube.Candidates {
	getenv := f.env.Environ.Get
	from := kube.Candidates{Kubeconfig: f.Kubeconfig, Context: f.Context, Getenv: getenv, Cache: &f.cache}
	if !f.NoSystemFiles {
		from.SystemFiles = kube.SystemKubeconfigs(getenv)
	}
	return from
}

// withCloud adds a cloud from Juju's client store, which may be nil, to the kubeconfigs.
func (f *Finder) withCloud(store *juju.Store, name, credential string) kube.Candidates {
	from := f.kubeconfigs()
	if store == nil {
		return from
	}
	stored, err := store.KubernetesCloud(name, credential)
	if err != nil {
		f.env.Debug.Debug("cannot read the stored cloud", "cloud", name, "error", err)
	}
	cloud := &kube.Cloud{Name: name}
	from.Cloud = cloud
	if stored == nil {
		return from
	}
	cloud.Endpoint = stored.Endpoint
	cloud.CACertificates = stored.CACerts
	cloud.SkipTLSVerify = stored.SkipTLSVerify
	if login := stored.Credential; login != nil {
		cloud.Token = login.Token.Reveal()
		cloud.Username, cloud.Password = login.Username, login.Password.Reveal()
		cloud.ClientCertificate, cloud.ClientKey = login.ClientCert, login.ClientKey.Reveal()
	}
	return from
}

func controllerNamespace(controller juju.Controller) kube.Want {
	want := kube.Want{Namespace: "controller-" + controller.Name, ControllerUUID: controller.UUID}
	if controller.Proxy != nil {
		want.Namespace = controller.Proxy.Config.Namespace
	}
	return want
}
