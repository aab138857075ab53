package watch

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/model"
)

// clusterSource brings a Kubernetes namespace into the feed, one watch at a time, apart from Juju's link.
type clusterSource struct {
	feed    *feed
	options *Options
	// complete opens when the first watch has told all that it can, which may be nothing.
	complete *gate

	// cache lets every search of the session share its tokens.
	cache kube.Cache

	// These belong to the session's main goroutine.
	purpose purpose
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	found kube.Found
}

// purpose is why a namespace is watched.
type purpose int

const (
	forNothing purpose = iota
	forModel
	forBootstrap
	forControllerPod
)

// start replaces the watch, and all that it brought, unless one with that purpose has been started.
func (c *clusterSource) start(p purpose, watch func(context.Context)) {
	if c.purpose == p {
		return
	}
	if c.purpose != forNothing {
		c.stop()
	}
	c.reset(p == forModel && watch != nil)
	c.purpose = p
	if watch == nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background()) // it outlives Juju's connections; stop ends it
	c.cancel = cancel
	c.running.Go(func() {
		defer c.complete.open()
		defer c.feed.catchPanic()
		watch(ctx)
	})
}

func (c *clusterSource) stop() {
	if c.cancel != nil {
		c.cancel()
	}
	c.running.Wait()
}

// reset takes away all that the last watch brought. If unread, the model does not settle until the next has answered.
func (c *clusterSource) reset(unread bool) {
	hadWatch := c.purpose != forNothing
	if !hadWatch && !unread {
		return
	}
	c.setFound(kube.Found{})
	c.feed.update(func(b *model.Builder, now time.Time) {
		for e := range b.All() {
			if e.Kind.InCluster() {
				b.Remove(e.Key, now)
			}
		}
		b.Meta.Cluster, b.Meta.Namespace, b.Meta.Steps = model.Link{}, "", nil
		if unread {
			b.Meta.Cluster.State = model.Connecting
		}
		c.feed.setNotice("cluster", "")
	})
}

func (c *clusterSource) setFound(found kube.Found) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.found = found
}

func (c *clusterSource) place() kube.Found {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.found
}

// candidates lists where the cluster of a controller's cloud may be described.
func (c *clusterSource) candidates(store *juju.Store, cloud, credential string) kube.Candidates {
	o := c.options
	from := kube.Candidates{Kubeconfig: o.Kubeconfig, Context: o.Context, Getenv: o.getenv, Cache: &c.cache}
	if !o.Simulated {
		from.SystemFiles = kube.SystemKubeconfigs(o.getenv)
	}
	if store == nil {
		return from
	}
	from.Cloud = &kube.Cloud{Name: cloud}
	stored, err := store.KubernetesCloud(cloud, credential)
	if err != nil {
		o.Debug.Debug("cannot read the stored cloud", "cloud", cloud, "error", err)
	}
	if stored == nil {
		return from
	}
	from.Cloud.Endpoint, from.Cloud.CACertificates, from.Cloud.SkipTLSVerify = stored.Endpoint, stored.CACerts, stored.SkipTLSVerify
	if login := stored.Credential; login != nil {
		from.Cloud.Token, from.Cloud.Username, from.Cloud.Password = login.Token.Reveal(), login.Username, login.Password.Reveal()
		from.Cloud.ClientCertificate, from.Cloud.ClientKey = login.ClientCert, login.ClientKey.Reveal()
	}
	return from
}

// follow watches a namespace until it is gone. also, if set, runs within each update.
func (c *clusterSource) follow(ctx context.Context, found kube.Found, options kube.WatchOptions, also func(*model.Meta, kube.Update)) error {
	c.setFound(found)
	c.options.Debug.Debug("watching namespace", "namespace", found.Namespace, "cluster", found.Cluster.String())
	c.feed.update(func(b *model.Builder, _ time.Time) {
		b.Meta.Cluster = model.Link{State: model.Connecting}
		c.feed.setNotice("cluster", "")
	})
	return found.Cluster.Watch(ctx, found.Namespace, options, func(u kube.Update) {
		c.setFound(kube.Found{Cluster: u.Cluster, Namespace: found.Namespace})
		c.feed.update(func(b *model.Builder, now time.Time) {
			for _, key := range u.Removed {
				b.Remove(key, now)
			}
			for _, e := range u.Changed {
				b.Put(e, now)
			}
			b.Meta.Namespace, b.Meta.Cluster = found.Namespace, onClock(u.Link, b.Meta.Skew)
			c.feed.setNotice("cluster", strings.Join(u.Notices, "; "))
			if also != nil {
				also(&b.Meta, u)
			}
		})
		if u.Complete {
			c.complete.open()
		}
	})
}

func onClock(link model.Link, skew time.Duration) model.Link {
	for _, t := range []*time.Time{&link.Since, &link.Stopped, &link.NextAttempt, &link.Polled} {
		if !t.IsZero() {
			*t = t.Round(0).Add(skew)
		}
	}
	return link
}

// cannotSee says why there is nothing from the cluster, and lets the model settle without it.
func (c *clusterSource) cannotSee(err error) { c.showFailure(err, model.Link{}) }

// cannotRead is cannotSee for a cluster that has been found: the model does not settle until it has been read.
func (c *clusterSource) cannotRead(err error) {
	c.showFailure(err, model.Link{State: model.Connecting, Reason: err.Error()})
}

func (c *clusterSource) showFailure(err error, link model.Link) {
	c.options.Debug.Debug("cannot see the cluster", "error", err)
	c.feed.update(func(b *model.Builder, _ time.Time) {
		b.Meta.Cluster = link
		c.feed.setNotice("cluster", "cannot see pods, claims or load balancers: "+err.Error())
	})
	c.complete.open()
}

// watchModelCluster watches the namespace behind a Kubernetes model, once its UUID has confirmed it.
func (s *jujuSource) watchModelCluster(modelType string) {
	c := s.cluster
	if modelType != "caas" {
		c.start(forModel, nil)
		c.complete.open()
		return
	}
	if c.purpose == forModel {
		return
	}
	meta, target := s.feed.current().Meta, s.target
	want := kube.Want{Namespace: meta.Name, ModelUUID: target.Model.UUID}
	if meta.Name == "controller" && target.Controller.UUID != "" {
		want = kube.Want{Namespace: controllerNamespace(target.Controller), ControllerUUID: target.Controller.UUID}
	}
	cloud, _, _ := strings.Cut(meta.Cloud, "/")
	search := &kube.Search{Want: want, From: func() kube.Candidates {
		return c.candidates(target.Store(), cmp.Or(cloud, target.Controller.Cloud), "")
	}}
	foundInBootstrap := c.purpose == forBootstrap && c.place().Cluster != nil
	c.start(forModel, func(ctx context.Context) {
		if want.ModelUUID+want.ControllerUUID == "" {
			c.cannotSee(errors.New("the client store has no UUID for the model, so its namespace cannot be confirmed"))
			return
		}
		c.watchModel(ctx, search, foundInBootstrap)
	})
}

// watchModel searches for a model's namespace and follows it until it is gone.
func (c *clusterSource) watchModel(ctx context.Context, search *kube.Search, wasFound bool) {
	timing := c.options.timing
	for failures := 0; ; failures++ {
		found, err := search.Find(ctx)
		if err == nil {
			wasFound = true
			err = c.follow(ctx, found, kube.WatchOptions{}, nil)
		}
		if err == nil || ctx.Err() != nil {
			return
		}
		nothingToRead := errors.Is(err, kube.ErrRefused) || errors.Is(err, kube.ErrNoNamespace)
		if wasFound && !nothingToRead {
			c.cannotRead(err)
		} else {
			c.cannotSee(err)
		}
		if !search.AwaitRetry(ctx, err, 4*timing.backoff(failures), timing.storeCheck) {
			return
		}
	}
}

func controllerNamespace(controller juju.Controller) string {
	if controller.Proxy != nil {
		return controller.Proxy.Config.Namespace
	}
	return "controller-" + controller.Name
}

// showControllerPod diagnoses the controller's pod if it is why there has been no picture of the model.
func (s *jujuSource) showControllerPod(cause error) {
	trouble, isPod := errors.AsType[*kube.PodError](cause)
	if !isPod || !s.heard.IsZero() || s.bootstrapping {
		return
	}
	c, target := s.cluster, s.target
	c.start(forControllerPod, func(ctx context.Context) {
		c.feed.update(func(b *model.Builder, now time.Time) {
			b.Meta.Namespace = trouble.Namespace
			b.Put(trouble.Pod, now)
		})
		// Fuller credentials than the tunnel's can see the events and claims that say why.
		want := kube.Want{Namespace: trouble.Namespace, ControllerUUID: target.Controller.UUID}
		found, err := kube.Find(ctx, c.candidates(target.Store(), target.Controller.Cloud, ""), want)
		if err != nil {
			tunnel, _ := tunnelTo(target.Controller) // the dial has just used it
			found = kube.Found{Cluster: tunnel.Cluster(), Namespace: trouble.Namespace}
		}
		if err := c.follow(ctx, found, kube.WatchOptions{}, nil); err != nil && ctx.Err() == nil {
			c.cannotSee(err)
		}
	})
	if s.mode == ModeScreen {
		s.started.open()
	}
}
