package kube_test

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"k8s.io/client-go/tools/clientcmd"

	"jtop/internal/kube"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

func wantFound(t *testing.T, from kube.Candidates, want kube.Want, namespace string) kube.Found {
	t.Helper()
	found, err := kube.Find(t.Context(), from, want)
	if err != nil || found.Namespace != namespace {
		t.Fatalf("got %q, %v; want namespace %q", found.Namespace, err, namespace)
	}
	return found
}

// kubeconfigOf has a context for each cloud, of its name. The first is current.
func kubeconfigOf(clouds ...*kube.Cloud) string {
	var contexts, clusters, users string
	for _, c := range clouds {
		contexts += fmt.Sprintf("- {name: %[1]s, context: {cluster: %[1]s-cluster, user: %[1]s}}\n", c.Name)
		clusters += fmt.Sprintf("- {name: %s-cluster, cluster: {server: %q, certificate-authority-data: %q}}\n",
			c.Name, c.Endpoint, base64.StdEncoding.EncodeToString([]byte(strings.Join(c.CACertificates, ""))))
		users += fmt.Sprintf("- {name: %s, user: {token: %q}}\n", c.Name, c.Token)
	}
	return fmt.Sprintf("apiVersion: v1\nkind: Config\ncurrent-context: %s\ncontexts:\n%sclusters:\n%susers:\n%s",
		clouds[0].Name, contexts, clusters, users)
}

func modelNamed(name, uuid string) cluster.Meta {
	return cluster.Meta{Name: name, Annotations: map[string]string{"model.juju.is/id": uuid}}
}

func TestFindSaysHowKubectlReachesTheCluster(t *testing.T) {
	t.Parallel()
	_, right := simulated(t, modelNamed("shop", modelUUID))
	_, twin := simulated(t, modelNamed("shop", otherUUID))
	twin.Name = "twin"
	expired := *right
	expired.Name, expired.Token = "expired", "old"
	home := func(clouds ...*kube.Cloud) func(string) string {
		return environment("HOME", filepath.Dir(filepath.Dir(writeFile(t, ".kube/config", kubeconfigOf(clouds...)))))
	}
	file, other := writeFile(t, "config", kubeconfigOf(right)), writeFile(t, "config", kubeconfigOf(twin))
	both := environment("KUBECONFIG", other+string(os.PathListSeparator)+file)
	byName := &kube.Cloud{Name: right.Name}

	for name, c := range map[string]struct {
		from          kube.Candidates
		file, context string
	}{
		"not the current context": {kube.Candidates{Cloud: byName, Getenv: home(twin, right)}, "", right.Name},
		"flag":                    {kube.Candidates{Kubeconfig: file, Getenv: home(twin)}, file, right.Name},
		"variable":                {kube.Candidates{Getenv: environment("KUBECONFIG", file)}, file, right.Name},
		"list of files":           {kube.Candidates{Cloud: byName, Getenv: both}, "", right.Name},
		"system file":             {kube.Candidates{SystemFiles: []string{file}, Getenv: home(twin)}, file, right.Name},
		"store and a context":     {kube.Candidates{Cloud: right, Getenv: home(twin, &expired)}, "", "expired"},
		"store alone":             {kube.Candidates{Cloud: right, Getenv: home(twin)}, "", ""},
	} {
		got := wantFound(t, c.from, kube.Want{Namespace: "shop", ModelUUID: modelUUID}, "shop").Cluster.Access()
		server := strings.TrimPrefix(right.Endpoint, "https://")
		if want := (model.ClusterAccess{Server: server, Context: c.context, Kubeconfig: c.file}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestASnapsKubeconfigIsKnown(t *testing.T) {
	t.Parallel()
	files := kube.SystemKubeconfigs(environment("SNAP_DATA", "/var/snap/juju/12"))
	for _, c := range []struct {
		file, context string
		want          model.Snap
	}{
		{files[0], "microk8s", model.MicroK8s},
		{files[1], "k8s", model.CanonicalK8s},
		{files[1], "kubernetes-admin@kubernetes", ""},
		{files[2], "microk8s", model.MicroK8s},
		{"/home/me/credentials/client.config", "microk8s", ""},
	} {
		if got := kube.AccessBy(c.file, c.context).Snap; got != c.want {
			t.Errorf("context %s of %s: got %q, want %q", c.context, c.file, got, c.want)
		}
	}
}

func TestFindChoosesByUUID(t *testing.T) {
	t.Parallel()
	_, right := simulated(t, modelNamed("m", modelUUID))
	_, twin := simulated(t, modelNamed("m", otherUUID))
	twin.Name = "twin"
	forbidden := serve(t, func(net.Conn) { t.Error("an unrelated context was dialled") })
	unrelated := &kube.Cloud{Name: "unrelated", Endpoint: "https://" + forbidden}
	mute := serve(t, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) })
	silent := &kube.Cloud{Name: "silent", Endpoint: "https://" + mute}
	renamed := *right
	renamed.Name = "renamed"
	usual := func(clouds ...*kube.Cloud) func(string) string {
		return environment("HOME", filepath.Dir(filepath.Dir(writeFile(t, ".kube/config", kubeconfigOf(clouds...)))))
	}
	file := func(c *kube.Cloud) string { return writeFile(t, "config", kubeconfigOf(c)) }
	want := kube.Want{Namespace: "m", ModelUUID: modelUUID}
	sameHost := &kube.Cloud{Name: "c", Endpoint: right.Endpoint + "/"}
	absent := filepath.Join(t.TempDir(), "absent")
	both := file(twin) + string(os.PathListSeparator) + file(right)

	for name, from := range map[string]kube.Candidates{
		"stored cloud":             {Cloud: right, Getenv: usual(twin, unrelated)},
		"beside a silent cluster":  {Cloud: right, Getenv: usual(silent)},
		"beside a broken file":     {Cloud: right, Getenv: environment("KUBECONFIG", writeFile(t, "config", "{"))},
		"current context":          {Getenv: usual(right, unrelated)},
		"context of the same name": {Cloud: &kube.Cloud{Name: right.Name}, Getenv: usual(twin, unrelated, right)},
		"context of the same host": {Cloud: sameHost, Getenv: usual(twin, unrelated, &renamed)},
		"system file":              {SystemFiles: []string{absent, file(right)}, Getenv: environment()},
		"context flag":             {Context: right.Name, Cloud: unrelated, Getenv: usual(unrelated, right)},
		"merged files":             {Context: right.Name, Getenv: environment("KUBECONFIG", both)},
	} {
		t.Run(name, func(t *testing.T) {
			wantText(t, wantFound(t, from, want, "m").Cluster.String(), strings.TrimPrefix(right.Endpoint, "https://"))
		})
	}

	_, err := kube.Find(t.Context(), kube.Candidates{Kubeconfig: file(twin), Cloud: right, Getenv: usual(right)}, want)
	wantError(t, err, kube.ErrWrongCluster, `context "twin"`)
	from := kube.Candidates{SystemFiles: []string{file(unrelated)}, Getenv: environment("KUBECONFIG", file(twin))}
	_, err = kube.Find(t.Context(), from, want)
	wantError(t, err, kube.ErrWrongCluster)

	// That some other cluster lacks the namespace does not mean that it is yet to come.
	dead := &kube.Cloud{Name: "dead", Token: "t", Endpoint: "https://" + serve(t, func(net.Conn) {})}
	want = kube.Want{Namespace: "controller-c", ControllerUUID: controllerUUID}
	_, err = kube.Find(t.Context(), kube.Candidates{Cloud: dead, Getenv: usual(twin)}, want)
	wantError(t, err, kube.ErrUnreachable, `Juju's cloud "dead"`, `no namespace "controller-c"`)
}

func TestFindKnowsLegacyLabels(t *testing.T) {
	t.Parallel()
	_, cloud := simulated(t,
		cluster.Meta{Name: "a", Annotations: map[string]string{"juju.io/model": modelUUID}},
		cluster.Meta{Name: "b", Annotations: map[string]string{"juju-model": modelUUID}},
		cluster.Meta{Name: "plain"},
		cluster.Meta{
			Name: "controller-old", Labels: map[string]string{"juju-model": "controller"},
			Annotations: map[string]string{"juju.io/controller": controllerUUID},
		},
		// Every model's namespace names its controller, but is not the controller's.
		cluster.Meta{Name: "aardvark", Annotations: map[string]string{"controller.juju.is/id": controllerUUID}})
	from := kube.Candidates{Cloud: cloud, Getenv: environment()}
	wantFound(t, from, kube.Want{Namespace: "a", ModelUUID: modelUUID}, "a")
	wantFound(t, from, kube.Want{Namespace: "b", ModelUUID: modelUUID}, "b")
	wantFound(t, from, kube.Want{ControllerUUID: controllerUUID}, "controller-old")
	_, err := kube.Find(t.Context(), from, kube.Want{Namespace: "plain", ModelUUID: modelUUID})
	wantError(t, err, kube.ErrWrongCluster, "no Juju UUID")
}

func TestKubeconfigAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	sim, cloud := simulated(t, cluster.Meta{Name: "m"})
	clean := kubeconfigOf(cloud)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	inlineCA := base64.StdEncoding.EncodeToString([]byte(sim.CACert()))
	relative := strings.NewReplacer(inlineCA, "ca.crt", "authority-data", "authority").Replace(clean)
	bigEndian, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	crlf, strayByte := strings.ReplaceAll(clean, "\n", "\r\n"), "# Andr\xe9's cluster\n"+clean
	for _, text := range []string{"\ufeff" + clean, crlf, utf16, bigEndian, strayByte, relative} {
		path := writeFile(t, "config", text)
		if err := os.WriteFile(filepath.Join(filepath.Dir(path), "ca.crt"), []byte(sim.CACert()), 0o600); err != nil {
			t.Fatal(err)
		}
		wantFound(t, kube.Candidates{Kubeconfig: path, Getenv: environment()}, kube.Want{Namespace: "m"}, "m")
	}
}

func TestKubeconfigsMergeAsInKubectl(t *testing.T) {
	t.Parallel()
	at := func(name string, port int) *kube.Cloud {
		return &kube.Cloud{Name: name, Endpoint: fmt.Sprint("https://127.0.0.1:", port), Token: "t"}
	}
	noCurrent := strings.Replace(kubeconfigOf(at("a", 1)), "current-context: a", "", 1)
	files := []string{
		writeFile(t, "config", noCurrent), "", filepath.Join(t.TempDir(), "absent"),
		writeFile(t, "config", kubeconfigOf(at("b", 2), at("a", 3))),
		writeFile(t, "config", kubeconfigOf(at("c", 4), at("b", 5))),
	}
	getenv := environment("KUBECONFIG", strings.Join(files, string(os.PathListSeparator)))
	kubectl, err := (&clientcmd.ClientConfigLoadingRules{Precedence: files}).Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"", "a", "b", "c"} {
		got, err := kube.Open(kube.Candidates{Context: name, Getenv: getenv})
		if err != nil {
			t.Fatal(err)
		}
		context := kubectl.Contexts[cmp.Or(name, kubectl.CurrentContext)]
		wantText(t, got.String(), strings.TrimPrefix(kubectl.Clusters[context.Cluster].Server, "https://"))
	}
}

func TestErrorsNameTheCauseAndNoSecret(t *testing.T) {
	t.Parallel()
	const secret = "s3cret-s3cret"
	_, cloud := simulated(t, cluster.Meta{Name: "m"})
	cloud.Name, cloud.Token = "production", secret
	good := kubeconfigOf(cloud)
	_, stranger := simulated(t)
	stranger.CACertificates = nil
	echo := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, `{"message": "`+r.Header.Get("Authorization")+`"}`, http.StatusBadGateway)
	}))
	defer echo.Close()
	edited := func(old, with string) string { return strings.Replace(good, old, with, 1) }
	badProxy := edited("server:", `proxy-url: "ftp://u:`+secret+`@127.0.0.1", server:`)
	gateway := kubeconfigOf(&kube.Cloud{Name: "g", Endpoint: echo.URL, Token: secret})
	gateway = strings.Replace(gateway, "server:", "insecure-skip-tls-verify: true, server:", 1)

	for name, c := range map[string]struct {
		text, context string
		cause         kube.Cause
		part          string
	}{
		"empty":           {"", "", kube.ErrBadConfig, "no contexts"},
		"not YAML":        {good + "- {token: " + secret + "\n: [", "", kube.ErrBadConfig, "not valid YAML at line"},
		"wrong type":      {"users: " + secret, "", kube.ErrBadConfig, "not in kubeconfig's format"},
		"alias":           {"users: *" + secret, "", kube.ErrBadConfig, "not in kubeconfig's format"},
		"repeated user":   {good + "- {name: production, user: {token: " + secret + "}}", "", kube.ErrBadConfig, "twice"},
		"too large":       {strings.Repeat("#", 17<<20), "", kube.ErrBadConfig, "over 16 MiB"},
		"fenced":          {"```\n" + good + "```", "", kube.ErrBadConfig, "not valid YAML at line 1"},
		"damaged CA":      {edited(`-data: "`, `-data: "…`), "", kube.ErrBadConfig, "not valid base64"},
		"not text":        {"a\x00p\x00i\x00", "", kube.ErrBadConfig, "save it as UTF-8"},
		"unknown context": {good, "prodcution", kube.ErrUnknownContext, "from production"},
		"no context":      {edited("current-context: production", ""), "", kube.ErrUnknownContext, "no current context"},
		"no cluster":      {edited("cluster: production-cluster", "cluster: x"), "", kube.ErrBadConfig, `cluster "x"`},
		"no server":       {edited(cloud.Endpoint, ""), "", kube.ErrBadConfig, "no server"},
		"bad proxy":       {badProxy, "", kube.ErrBadConfig, "proxy-url"},
		"broken token":    {edited(secret, secret+`\nmore`), "", kube.ErrBadConfig, "token"},
		"wrong token":     {edited("https://", "https://u:"+secret+"@"), "", kube.ErrRejected, "renew"},
		"unknown CA":      {kubeconfigOf(stranger), "", kube.ErrUnreachable, "cannot trust"},
		"failing gateway": {gateway, "", kube.ErrUnreachable, "Bad Gateway"},
	} {
		t.Run(name, func(t *testing.T) {
			from := kube.Candidates{Kubeconfig: writeFile(t, "config", c.text), Context: c.context, Getenv: environment()}
			_, err := kube.Find(t.Context(), from, kube.Want{Namespace: "m"})
			wantError(t, err, c.cause, c.part)
			if strings.Contains(err.Error(), secret) {
				t.Errorf("the secret is in %q", err)
			}
		})
	}
	home := t.TempDir()
	absent := filepath.Join(home, "absent")
	_, err := kube.Open(kube.Candidates{Getenv: environment("HOME", home), SystemFiles: []string{absent}})
	wantError(t, err, kube.ErrNoKubeconfig, filepath.Join(home, ".kube", "config"), "--kubeconfig")
}
