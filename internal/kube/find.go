package kube

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	// findTimeout is what a candidate has to answer in, once it has its credential.
	findTimeout = 8 * time.Second
	// maxRelated bounds the contexts that are tried for one cloud: OpenShift makes one for every project.
	maxRelated = 4
)

// Candidates are the places where a cluster may be described.
type Candidates struct {
	// Kubeconfig and Context are the user's flags. With either, nothing else is tried.
	Kubeconfig, Context string
	// Getenv locates the usual kubeconfig, by KUBECONFIG or HOME.
	Getenv func(string) string
	// SystemFiles are further kubeconfigs, normally SystemKubeconfigs. While KUBECONFIG is set, only their contexts
	// that match Cloud are tried.
	SystemFiles []string
	// Cloud is the model's cloud, if Juju's store has it.
	Cloud *Cloud
	// Cache, if set, lets one Find use the tokens that another has got.
	Cache *Cache
}

// Want describes a model's namespace.
type Want struct {
	// Namespace is the model's name. For a controller it is a first guess, such as "controller-NAME", and may be empty.
	Namespace string
	// ModelUUID identifies an ordinary model.
	ModelUUID string
	// ControllerUUID is given instead for a bootstrap or the controller model, whose namespace is then found by label.
	ControllerUUID string
}

// Found is a confirmed namespace and its cluster.
type Found struct {
	Cluster   *Cluster
	Namespace string
}

// Open returns the cluster that kubectl would use, or else the first system file's, without dialling it.
func Open(from Candidates) (*Cluster, error) {
	config, err := from.kubeconfig()
	if errors.Is(err, ErrNoKubeconfig) && from.Kubeconfig+from.Getenv("KUBECONFIG") == "" {
		for _, file := range from.SystemFiles {
			system, systemErr := loadKubeconfig(file)
			if !errors.Is(systemErr, ErrNoKubeconfig) {
				config, err = system, systemErr
				break
			}
		}
	}
	if err != nil {
		return nil, err
	}
	return config.cluster(from.Context)
}

func (from Candidates) kubeconfig() (*kubeconfig, error) {
	if from.Kubeconfig != "" {
		return loadKubeconfig(from.Kubeconfig)
	}
	config, err := loadKubeconfig(usualKubeconfigs(from.Getenv)...)
	if err == nil && from.Getenv("KUBECONFIG") == "" {
		config.named = ""
	}
	return config, err
}

// attempt is one candidate and what came of it. cluster is nil if it could not be loaded.
type attempt struct {
	cluster *Cluster
	// related is set if the candidate is known to be the model's cloud, so that its answer counts for more.
	related bool
	err     error
}

func relatedAttempt(cluster *Cluster, err error) *attempt {
	return &attempt{cluster: cluster, related: true, err: err}
}

// Find tries the candidates at once and returns the first whose namespace has the wanted UUID.
// With no UUID to go by, it checks only that the cluster of Open has the namespace.
func Find(ctx context.Context, from Candidates, want Want) (Found, error) {
	search := Search{From: func() Candidates { return from }, Want: want}
	return search.Find(ctx)
}

func tryAll(ctx context.Context, attempts []*attempt, want Want) (Found, error) {
	searching, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// Once the model's own cloud has said "not yet", another candidate's slow plugin may not hold up the next search.
	hurry := time.AfterFunc(pluginTimeout+findTimeout, func() { cancel(context.DeadlineExceeded) })
	defer hurry.Stop()
	var (
		found Found
		first sync.Once
		group sync.WaitGroup
	)
	for _, a := range attempts {
		if a.err != nil {
			continue
		}
		group.Go(func() {
			namespace, err := a.cluster.Confirm(searching, want)
			a.err = err
			switch {
			case err == nil:
				first.Do(func() { found = Found{a.cluster, namespace} })
				cancel(nil)
			case a.related && errors.Is(err, ErrNoNamespace):
				hurry.Reset(findTimeout)
			}
		})
	}
	group.Wait()
	if found.Cluster != nil {
		return found, nil
	}
	return Found{}, cmp.Or(ctx.Err(), summarize(attempts))
}

// attempts loads the candidates, without dialling them.
func (from Candidates) attempts(want Want) []*attempt {
	var attempts []*attempt
	if from.Kubeconfig+from.Context != "" || want.uuid() == "" {
		attempts = []*attempt{relatedAttempt(Open(from))}
	} else {
		attempts = from.allAttempts()
	}
	cache := cmp.Or(from.Cache, &Cache{})
	for _, a := range attempts {
		if a.cluster != nil {
			cache.share(a.cluster)
			a.cluster.borrowAccess(attempts)
		}
	}
	return attempts
}

func (from Candidates) allAttempts() []*attempt {
	var attempts []*attempt
	if from.Cloud != nil && from.Cloud.hasLogin() {
		attempts = append(attempts, relatedAttempt(from.Cloud.Cluster()))
	}
	if config, err := from.kubeconfig(); err != nil {
		attempts = append(attempts, &attempt{err: err})
	} else {
		attempts = append(attempts, config.attempts(from.Cloud, true)...)
	}
	for _, file := range from.SystemFiles {
		config, err := loadKubeconfig(file)
		if err == nil {
			attempts = append(attempts, config.attempts(from.Cloud, from.Getenv("KUBECONFIG") == "")...)
		} else if !errors.Is(err, ErrNoKubeconfig) {
			attempts = append(attempts, &attempt{err: err})
		}
	}
	return attempts
}

// attempts lists the contexts that match a cloud, and perhaps the current one.
func (k *kubeconfig) attempts(cloud *Cloud, withCurrent bool) []*attempt {
	related := k.contextsOf(cloud)
	related = related[:min(len(related), maxRelated)]
	var attempts []*attempt
	for _, name := range related {
		attempts = append(attempts, relatedAttempt(k.cluster(name)))
	}
	if withCurrent && !slices.Contains(related, k.CurrentContext) {
		cluster, err := k.cluster("")
		attempts = append(attempts, &attempt{cluster: cluster, err: err})
	}
	return attempts
}

func (a *attempt) cause() Cause { return causeOf(a.err).general() }

// closeness ranks a failed attempt by how far it got. Any related candidate outranks every other.
func (a *attempt) closeness() int {
	order := []Cause{
		ErrNoKubeconfig, ErrUnknownContext, ErrBadConfig, ErrUnreachable,
		ErrRejected, ErrRefused, ErrWrongCluster, ErrNoNamespace,
	}
	rank := slices.Index(order, a.cause())
	if a.related {
		rank += len(order) + 1
	}
	return rank
}

// summarize gives the error of the candidate that came closest, and the next after it if that adds anything.
func summarize(attempts []*attempt) error {
	slices.SortStableFunc(attempts, func(a, b *attempt) int { return b.closeness() - a.closeness() })
	best := attempts[0]
	for _, other := range attempts[1:] {
		if other.cause() != best.cause() && other.cause() != ErrNoKubeconfig {
			return best.cause().errorf("%v. Also, %v", best.err, other.err)
		}
	}
	return best.err
}
