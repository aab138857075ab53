package kube_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

// withPlugin describes a cloud by a kubeconfig whose user is a script, which has the cloud's token in $TOKEN.
func withPlugin(t *testing.T, cloud *kube.Cloud, shell, script string) kube.Candidates {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the plugin is a shell script")
	}
	user := fmt.Sprintf(`exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: IfAvailable,
  provideClusterInfo: true, command: %s, args: [%q], env: [{name: TOKEN, value: %q}]}`,
		shell, writeFile(t, "plugin", script), cloud.Token)
	text := strings.Replace(kubeconfigOf(cloud), fmt.Sprintf("token: %q", cloud.Token), user, 1)
	return kube.Candidates{Kubeconfig: writeFile(t, "config", text), Getenv: environment()}
}

func TestPluginHasNoTerminalAndRunsAgainOnlyWhenRejected(t *testing.T) {
	t.Parallel()
	_, cloud := simulated(t, cluster.Meta{Name: "m"})
	runs := filepath.Join(t.TempDir(), "runs")
	c := open(t, withPlugin(t, cloud, "sh", `[ -f '`+runs+`' ] || TOKEN=expired
echo "$KUBERNETES_EXEC_INFO" >>'`+runs+`'
[ -t 2 ] || read -r answer || (: >/dev/tty) || echo "{\"status\": {\"token\": \"$TOKEN\"}}"`).Kubeconfig)

	err := c.Watch(t.Context(), "m", kube.WatchOptions{}, func(kube.Update) {})
	wantError(t, err, kube.ErrRejected, "rejects the credentials")
	watch(t, c, "m", kube.WatchOptions{})
	log, err := os.ReadFile(runs)
	wantText(t, string(log), cloud.Endpoint)
	if err != nil || strings.Count(string(log), `"interactive":false`) != 2 {
		t.Errorf("want two runs that are not interactive; got %q, %v", log, err)
	}
}

func TestFailingPlugin(t *testing.T) {
	t.Parallel()
	_, cloud := simulated(t, cluster.Meta{Name: "m"})
	want := kube.Want{Namespace: "m"}
	_, err := kube.Find(t.Context(), withPlugin(t, cloud, "sh", `echo "$TOKEN"; echo "$TOKEN" >&2; exit 3`), want)
	wantError(t, err, kube.ErrRejected, "exit status 3", "log in with kubectl")
	if strings.Contains(err.Error(), cloud.Token) {
		t.Errorf("the secret is in %q", err)
	}
	_, err = kube.Find(t.Context(), withPlugin(t, cloud, "jtop-no-such-plugin", ""), want)
	wantError(t, err, kube.ErrBadConfig, "install it")

	started := filepath.Join(t.TempDir(), "started")
	hanging := withPlugin(t, cloud, "sh", `: >'`+started+`'; sleep 3600`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() {
		_, err := kube.Find(ctx, hanging, want)
		result <- err
	}()
	controlplane.Await(t, "the plugin to start", func() bool { _, err := os.Stat(started); return err == nil })
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCertificateAndPasswordLogins(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); len(r.TLS.PeerCertificates) == 0 && user+":"+password != "admin:pass" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprintf(w, `{"metadata": {"annotations": {"model.juju.is/id": %q}}}`, modelUUID)
	}))
	server.TLS = &tls.Config{ClientAuth: tls.RequestClientCert}
	server.StartTLS()
	defer server.Close()
	der, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	certificate := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	key := string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
	want := kube.Want{Namespace: "m", ModelUUID: modelUUID}
	at := func(login kube.Cloud) *kube.Cloud {
		login.Name, login.Endpoint, login.CACertificates = "k8s", server.URL, []string{certificate}
		return &login
	}

	for _, login := range []kube.Cloud{
		{ClientCertificate: certificate, ClientKey: key},
		{Username: "admin", Password: "pass"},
	} {
		wantFound(t, kube.Candidates{Cloud: at(login), Getenv: environment()}, want, "m")
	}
	_, err = kube.Find(t.Context(), kube.Candidates{Cloud: at(kube.Cloud{Username: "admin"}), Getenv: environment()}, want)
	wantError(t, err, kube.ErrRejected, `Juju's cloud "k8s"`)

	status := fmt.Sprintf(`{"status": {"clientCertificateData": %q, "clientKeyData": %q}}`, certificate, key)
	reply := writeFile(t, "reply", status)
	wantFound(t, withPlugin(t, at(kube.Cloud{}), "sh", "cat '"+reply+"'"), want, "m")
}

// countingPlugin is a plugin that runs a script and then prints its token, with more of a status. It counts its runs.
func countingPlugin(t *testing.T, cloud *kube.Cloud, script, more string) (from kube.Candidates, runs func() int) {
	t.Helper()
	path := writeFile(t, "runs", "")
	const format = `echo >>'%s'; %s; printf '{"status": {"token": "%%s"%s}}' "$TOKEN"`
	return withPlugin(t, cloud, "sh", fmt.Sprintf(format, path, script, more)), func() int {
		log, err := os.ReadFile(path)
		if err != nil {
			t.Error(err)
		}
		return len(log)
	}
}

func TestSlowPluginHasItsOwnDeadline(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("waits for longer than a request may take")
	}
	_, cloud := simulated(t, cluster.Meta{Name: "m"})
	from, runs := countingPlugin(t, cloud, "sleep 11", "")
	found := wantFound(t, from, kube.Want{Namespace: "m"}, "m")
	watch(t, found.Cluster, "m", kube.WatchOptions{}).wantAlwaysLive()
	if runs() != 1 {
		t.Errorf("the plugin ran %d times", runs())
	}
}

func TestSlowRenewalIsStaleAndIsNotCutShort(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("waits for a heartbeat to time out")
	}
	_, cloud := simulated(t, cluster.Meta{Name: "m"})
	held := filepath.Join(t.TempDir(), "held")
	expiry := time.Now().Add(8 * time.Second).Format(time.RFC3339)
	script := `while [ -f '` + held + `' ]; do sleep 0.2; done`
	from, runs := countingPlugin(t, cloud, script, `, "expirationTimestamp": "`+expiry+`"`)
	v := watch(t, open(t, from.Kubeconfig), "m", kube.WatchOptions{})
	if err := os.WriteFile(held, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	wantText(t, v.awaitLink(model.Stale).Reason, "credential plugin")
	if err := os.Remove(held); err != nil {
		t.Fatal(err)
	}
	v.awaitLink(model.Live)
	if runs() != 2 {
		t.Errorf("the plugin ran %d times", runs())
	}
}

func TestPluginIsNotRunForEveryRequest(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		script, more string
		runs         int
	}{
		"its clock is behind":   {script: "true", more: `, "expirationTimestamp": "2020-01-01T00:00:00Z"`, runs: 1},
		"it fails":              {script: "exit 1", runs: 1},
		"its token is rejected": {script: "TOKEN=wrong", runs: 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, cloud := simulated(t, cluster.Meta{Name: "m"})
			from, runs := countingPlugin(t, cloud, c.script, c.more)
			opened := open(t, from.Kubeconfig)
			for range 5 {
				if opened.Watch(t.Context(), "absent", kube.WatchOptions{}, func(kube.Update) {}) == nil {
					t.Fatal("an absent namespace was watched")
				}
			}
			if runs() != c.runs {
				t.Errorf("the plugin ran %d times, want %d", runs(), c.runs)
			}
		})
	}
}
