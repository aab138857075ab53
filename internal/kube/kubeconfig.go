package kube

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"jtop/internal/textfile"
)

const maxKubeconfig = 16 << 20

// kubeconfig is one or more files, merged as kubectl does: the first to define a name wins.
type kubeconfig struct {
	*api.Config
	files string
	// named is the file that kubectl must be given, if it is one file and not the default.
	named string
}

func usualKubeconfigs(getenv func(string) string) []string {
	if list := getenv("KUBECONFIG"); list != "" {
		return filepath.SplitList(list)
	}
	if home := cmp.Or(getenv("HOME"), getenv("USERPROFILE")); home != "" {
		return []string{filepath.Join(home, ".kube", "config")}
	}
	return nil
}

// loadKubeconfig merges by the rule of clientcmd's loader. That cannot be used: it opens the files itself, with no
// limit on their size, and refuses one for a stray byte in a comment.
func loadKubeconfig(paths ...string) (*kubeconfig, error) {
	merged := api.NewConfig()
	var read []string
	for _, path := range slices.Backward(paths) {
		config, err := readKubeconfig(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		read = slices.Insert(read, 0, path)
		merged.CurrentContext = cmp.Or(config.CurrentContext, merged.CurrentContext)
		maps.Copy(merged.Contexts, config.Contexts)
		maps.Copy(merged.Clusters, config.Clusters)
		maps.Copy(merged.AuthInfos, config.AuthInfos)
	}
	if len(read) == 0 {
		return nil, ErrNoKubeconfig.errorf("there is no kubeconfig at %s: name one with --kubeconfig or KUBECONFIG",
			cmp.Or(strings.Join(paths, " or "), "~/.kube/config"))
	}
	config := &kubeconfig{Config: merged, files: strings.Join(read, ", ")}
	if len(read) == 1 {
		config.named = read[0]
	}
	return config, nil
}

var yamlLine = regexp.MustCompile(`yaml: (line \d+):`)

func readKubeconfig(path string) (*api.Config, error) {
	data, err := textfile.ReadFile(path, maxKubeconfig)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, err
	case errors.Is(err, textfile.ErrTooLarge):
		return nil, ErrBadConfig.errorf("%s is over %d MiB, so not a kubeconfig: name another with --kubeconfig",
			path, maxKubeconfig>>20)
	case err != nil:
		return nil, ErrBadConfig.errorf("cannot read kubeconfig %s: %v; name another with --kubeconfig",
			path, innermost(err))
	}
	config, err := clientcmd.Load(data)
	if err != nil {
		return nil, ErrBadConfig.errorf("kubeconfig %s %s: mend it, or name another with --kubeconfig",
			path, describeParseError(err))
	}
	for _, cluster := range config.Clusters {
		cluster.LocationOfOrigin = path
	}
	for _, user := range config.AuthInfos {
		user.LocationOfOrigin = path
	}
	if err := clientcmd.ResolveLocalPaths(config); err != nil {
		return nil, ErrBadConfig.errorf("cannot resolve the paths in kubeconfig %s: %v", path, err)
	}
	return config, nil
}

// describeParseError stands in for the parser's own words, which can quote a token or a key.
func describeParseError(err error) string {
	if match := yamlLine.FindStringSubmatch(err.Error()); match != nil {
		return "is not valid YAML at " + match[1]
	}
	switch text := err.Error(); {
	case strings.Contains(text, "cannot start any token"): // the parser numbers every line but the first
		return "is not valid YAML at line 1"
	case strings.Contains(text, "duplicate name"):
		return "defines a cluster, user or context twice"
	case strings.Contains(text, "illegal base64"):
		return "has a certificate or key (a field ending in -data) that is not valid base64"
	}
	return "is not in kubeconfig's format"
}

// cluster returns the cluster of a context, or of the current one if name is empty.
func (k *kubeconfig) cluster(name string) (*Cluster, error) {
	name = cmp.Or(name, k.CurrentContext)
	context := k.Contexts[name]
	switch {
	case len(k.Contexts) == 0:
		return nil, ErrBadConfig.errorf("kubeconfig %s has no contexts: name another with --kubeconfig", k.files)
	case name == "":
		return nil, ErrUnknownContext.errorf("kubeconfig %s has no current context: choose with --context from %s",
			k.files, k.nearest(name))
	case context == nil:
		return nil, ErrUnknownContext.errorf("kubeconfig %s has no context %q: choose with --context from %s",
			k.files, name, k.nearest(name))
	case k.Clusters[context.Cluster] == nil:
		return nil, ErrBadConfig.errorf("context %q names cluster %q, which kubeconfig %s lacks: mend it",
			name, context.Cluster, k.files)
	}
	resolver := clientcmd.NewNonInteractiveClientConfig(*k.Config, name, &clientcmd.ConfigOverrides{}, nil)
	config, err := resolver.ClientConfig()
	if err != nil {
		problem := err.Error()
		if strings.Contains(problem, "proxy-url") { // it is quoted, password and all
			problem = "its proxy-url is not valid"
		}
		return nil, ErrBadConfig.errorf("context %q of kubeconfig %s cannot be used: %s; mend it", name, k.files, problem)
	}
	return newCluster(fmt.Sprintf("context %q", name), config, AccessBy(k.named, name))
}

// nearest lists a few contexts, those most like name first.
func (k *kubeconfig) nearest(name string) string {
	names := slices.Sorted(maps.Keys(k.Contexts))
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Compare(levenshtein.ComputeDistance(a, name), levenshtein.ComputeDistance(b, name))
	})
	if len(names) > 5 {
		names = append(names[:5], "…")
	}
	return strings.Join(names, ", ")
}

// contextsOf lists the contexts that have a cloud's name or its server.
func (k *kubeconfig) contextsOf(cloud *Cloud) []string {
	if cloud == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(k.Contexts)), func(name string) bool {
		context := k.Contexts[name]
		cluster := k.Clusters[context.Cluster]
		sameServer := cluster != nil && cloud.Endpoint != "" &&
			strings.TrimSuffix(cluster.Server, "/") == strings.TrimSuffix(cloud.Endpoint, "/")
		return name != cloud.Name && context.Cluster != cloud.Name && !sameServer
	})
}
