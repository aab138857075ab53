package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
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
	if errors.Is(err, ErrNoKubeconfig) && from.Kubeconfig == "" && from.Getenv("KUBECONFIG") == "" {
		for _, file := range from.SystemFiles {
			if config, err = loadKubeconfig(file); !errors.Is(err, ErrNoKubeconfig) {
				break
			}
		}
		if errors.Is(err, ErrNoKubeconfig) {
			config, err = from.kubeconfig()
		}
	}
	if err != nil {
		return nil, err
	}
	return config.cluster(from.Context)
}

func (from *Candidates) kubeconfig() (*kubeconfig, error) {
	if from.Kubeconfig != "" {
		return loadKubeconfig(from.Kubeconfig)
	}
	return loadKubeconfig(usualKubeconfigs(from.Getenv)...)
}

// attempt is one candidate and what came of it.
type attempt struct {
	cluster *Cluster
	// related is set if the candidate is known to be the model's cloud, so that its answer counts for more.
	related bool
	err     error
}

// Find tries the candidates at once and returns the first whose namespace has the wanted UUID.
// With no UUID to go by, it checks only that the cluster of Open has the namespace.
func Find(ctx context.Context, from Candidates, want Want) (Found, error) {
	attempts := from.attempts(want)
	searching, cancel := context.WithTimeout(ctx, findTimeout)
	defer cancel()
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
			var namespace string
			if namespace, a.err = a.cluster.confirm(searching, want); a.err == nil {
				first.Do(func() { found = Found{a.cluster, namespace} })
				cancel()
			}
		})
	}
	group.Wait()
	if found.Cluster != nil {
		return found, nil
	}
	return Found{}, cmp.Or(ctx.Err(), summarize(attempts))
}

func (from *Candidates) attempts(want Want) []*attempt {
	var attempts []*attempt
	add := func(related bool) func(*Cluster, error) {
		return func(cluster *Cluster, err error) { attempts = append(attempts, &attempt{cluster, related, err}) }
	}
	if from.Kubeconfig != "" || from.Context != "" || want.ModelUUID == "" && want.ControllerUUID == "" {
		add(true)(Open(*from))
		return attempts
	}
	if from.Cloud != nil && from.Cloud.hasLogin() {
		add(true)(from.Cloud.Cluster())
	}
	addContexts := func(config *kubeconfig, withCurrent bool) {
		related := config.contextsOf(from.Cloud)
		related = related[:min(len(related), maxRelated)]
		for _, name := range related {
			add(true)(config.cluster(name))
		}
		if withCurrent && !slices.Contains(related, config.CurrentContext) {
			add(false)(config.cluster(""))
		}
	}
	if config, err := from.kubeconfig(); err != nil {
		add(false)(nil, err)
	} else {
		addContexts(config, true)
	}
	for _, file := range from.SystemFiles {
		if config, err := loadKubeconfig(file); err == nil {
			addContexts(config, from.Getenv("KUBECONFIG") == "")
		} else if !errors.Is(err, ErrNoKubeconfig) {
			add(false)(nil, err)
		}
	}
	return attempts
}

// summarize gives the error of the candidate that came closest, and the next after it if that adds anything.
func summarize(attempts []*attempt) error {
	closeness := []Cause{ErrNoKubeconfig, ErrUnknownContext, ErrBadConfig, ErrUnreachable, ErrRejected, ErrRefused, ErrWrongCluster, ErrNoNamespace}
	score := func(a *attempt) int {
		score := slices.Index(closeness, causeOf(a.err))
		if a.related {
			score += len(closeness) + 1
		}
		return score
	}
	slices.SortStableFunc(attempts, func(a, b *attempt) int { return score(b) - score(a) })
	best := attempts[0].err
	for _, other := range attempts[1:] {
		if cause := causeOf(other.err); cause != causeOf(best) && cause != ErrNoKubeconfig {
			return causeOf(best).errorf("%v. Also, %v", best, other.err)
		}
	}
	return best
}

// confirm returns the name of the wanted namespace.
func (c *Cluster) confirm(ctx context.Context, want Want) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	client, err := c.connect(ctx, false)
	if err != nil {
		return "", err
	}
	err = ErrNoNamespace.errorf("Kubernetes at %s has no namespace for this controller: choose its cluster with --context", c)
	if want.Namespace != "" {
		if err = client.confirmNamed(ctx, want); err == nil {
			return want.Namespace, nil
		}
	}
	if cause := causeOf(err); want.ControllerUUID == "" || cause == ErrUnreachable || cause == ErrRejected {
		return "", err
	}
	for _, selector := range []string{"model.juju.is/name=controller", "juju-model=controller"} {
		var list objectList[bare]
		search := request{path: "/api/v1/namespaces", query: url.Values{"labelSelector": {selector}}, action: "list namespaces"}
		if listErr := client.get(ctx, search, &list); listErr != nil {
			if want.Namespace == "" {
				return "", listErr
			}
			break
		}
		for _, namespace := range list.Items {
			if wanted, has := want.uuids(&namespace.Metadata); has == wanted {
				return namespace.Metadata.Name, nil
			}
		}
	}
	return "", err
}

func (c *client) confirmNamed(ctx context.Context, want Want) error {
	witness, err := c.namespace(ctx, want.Namespace)
	if errors.Is(err, ErrRefused) {
		// Juju puts the same annotations on its pods, which a narrow role may still read.
		var list objectList[bare]
		pods := pods.request(want.Namespace, "list", url.Values{"limit": {"20"}})
		if c.get(ctx, pods, &list) != nil {
			return err
		}
		for _, pod := range append(list.Items, bare{}) {
			if wanted, has := want.uuids(&pod.Metadata); has != "" || wanted == "" {
				witness, err = &pod.Metadata, nil
				break
			}
		}
	}
	if err != nil {
		return err
	}
	if wanted, has := want.uuids(witness); wanted != "" && has != wanted {
		return ErrWrongCluster.errorf("namespace %q at %s has %s, not %s: choose the right cluster with --context or --kubeconfig",
			want.Namespace, c, describeUUID(has), wanted)
	}
	return nil
}

func describeUUID(uuid string) string {
	if uuid == "" {
		return "no Juju UUID"
	}
	return "Juju UUID " + uuid
}

// uuids returns the wanted UUID and the object's UUID of the same kind.
func (w Want) uuids(m *metadata) (wanted, has string) {
	a := &m.Annotations
	if w.ControllerUUID != "" {
		return w.ControllerUUID, cmp.Or(a.Controller, a.LegacyController)
	}
	return w.ModelUUID, cmp.Or(a.Model, a.LegacyModel, a.OldestModel)
}

func (c *client) namespace(ctx context.Context, name string) (*metadata, error) {
	var namespace bare
	err := ErrNotFound.errorf("not a namespace's name")
	if name != "" && !strings.ContainsAny(name, "/%.") {
		err = c.get(ctx, request{path: namespacePath(name), action: fmt.Sprintf("get namespace %q", name)}, &namespace)
	}
	if errors.Is(err, ErrNotFound) {
		return nil, ErrNoNamespace.errorf("Kubernetes at %s has no namespace %q: check the name, or choose another cluster with --context", c, name)
	}
	return &namespace.Metadata, err
}
