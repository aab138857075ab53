package watch

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"jtop/internal/juju"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/cluster"
	"jtop/watch/internal/jujuapi"
	"jtop/watch/internal/pace"
	"jtop/watch/internal/recorder"
	"jtop/watch/internal/source"
)

// Options say what to watch.
type Options struct {
	Mode Mode
	// Environ is the environment, as from os.Environ. It locates Juju's client store and the kubeconfig.
	Environ []string
	// Model and Controller are the juju command's -m and -c.
	Model, Controller string
	// ViaCLI runs the juju command instead of connecting.
	ViaCLI bool
	// Namespace watches Kubernetes alone. Kubeconfig and Context also choose the cluster of a Juju model.
	Namespace, Kubeconfig, Context string
	// Interval replaces the period of the full status.
	Interval time.Duration
	// Record is a file to record to.
	Record string
	// ReadOnly says why actions on a controller are off, or returns "".
	ReadOnly func(controller string) string
	// Simulated marks the model as a demonstration: no system kubeconfig is read, and juju ssh is never run.
	Simulated bool

	Debug *slog.Logger
	// Password asks for a password, and Visit sends the user to a login page. Both may be nil.
	// A screen's session uses them only until it has Started.
	Password func(ctx context.Context, user, controller string) (string, error)
	Visit    func(url, code string)

	timing source.Timing
	shared *shared
	// seat and target are as in follow.Options.
	seat   *pace.Seat
	target func() juju.Target
}

// shared is what the sessions of one Models have in common.
type shared struct {
	credentials juju.Credentials
	budgets     budget.Controllers
	// recorder is nil if nothing is recorded.
	recorder *recorder.Recorder
	// clusters is made for the first session, and lets them all share a cluster's tokens.
	clusters     *cluster.Finder
	clustersOnce sync.Once
}

func (o *Options) fillDefaults() {
	if o.timing == (source.Timing{}) {
		o.timing = source.DefaultTiming()
	}
	if o.shared == nil {
		o.shared = &shared{}
		if o.Record != "" {
			o.shared.recorder = recorder.New(o.Record)
		}
	}
	if o.Debug == nil {
		o.Debug = slog.New(slog.DiscardHandler)
	}
	if o.ReadOnly == nil {
		o.ReadOnly = func(string) string { return "" }
	}
}

func (o *Options) clusterFinder(env source.Env) *cluster.Finder {
	o.shared.clustersOnce.Do(func() {
		choice := cluster.Choice{Kubeconfig: o.Kubeconfig, Context: o.Context, NoSystemFiles: o.Simulated}
		o.shared.clusters = cluster.NewFinder(source.Env{Environ: env.Environ, Debug: env.Debug}, choice)
	})
	return o.shared.clusters
}

func (o *Options) login() jujuapi.Login {
	return jujuapi.Login{
		Log:          o.Debug,
		Password:     o.Password,
		Visit:        o.Visit,
		Credentials:  &o.shared.credentials,
		PingInterval: o.timing.Ping,
		Silence:      o.timing.Silence,
		DialTimeout:  o.timing.Silence,
		LoginTimeout: o.timing.Login,
		StorageRetry: o.timing.StorageRetry,
	}
}
