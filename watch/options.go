package watch

import (
	"context"
	"log/slog"
	"time"

	"jtop/internal/juju"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/jujuapi"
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
	// Simulated marks the model as a demonstration: no system kubeconfig is read, and no shell is opened.
	Simulated bool

	Debug *slog.Logger
	// Password asks for a password, and Visit sends the user to a login page. Both may be nil.
	// A screen's session uses them only until it has Started.
	Password func(ctx context.Context, user, controller string) (string, error)
	Visit    func(url, code string)

	timing source.Timing
	shared *shared
}

// shared is what the sessions of one Models have in common.
type shared struct {
	credentials juju.Credentials
	budgets     budget.Controllers
	// recorder is nil if nothing is recorded.
	recorder *recorder.Recorder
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
