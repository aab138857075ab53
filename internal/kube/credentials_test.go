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

	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
	"jtop/internal/sim/cluster"
)

// withPlugin describes a cloud by a kubeconfig whose user is a script, which has the cloud's token in $TOKEN.
func withPlugin(t *testing.T, cloud *kube.Cloud, shell, script string) kube.Candidates {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the plugin is a shell script")
	}
	user := fmt.Sprintf(`exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: IfAvailable, provideClusterInfo: true,
  command: %s, args: [%q], env: [{name: TOKEN, value: %q}]}`, shell, writeFile(t, "plugin", script), cloud.Token)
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

	wantError(t, c.Watch(t.Context(), "m", kube.WatchOptions{}, func(kube.Update) {}), kube.ErrRejected, "rejects the credentials")
	watch(t, c, "m", kube.WatchOptions{})
	log, err := os.ReadFile(runs)
	if wantText(t, string(log), cloud.Endpoint); err != nil || strings.Count(string(log), `"interactive":false`) != 2 {
		t.Errorf("want two runs that are not interactive; got %q, %v", log, err)
	}
}

func TestFailingPlugin(t *testing.T) {
	t.Parallel()
	_, cloud := simulated(t, cluster.Meta{Name: "m"})
	want := kube.Want{Namespace: "m"}
	_, err := kube.Find(t.Context(), withPlugin(t, cloud, "sh", `echo "$TOKEN"; echo "$TOKEN" >&2; exit 3`), want)
	if wantError(t, err, kube.ErrRejected, "exit status 3", "log in with kubectl"); strings.Contains(err.Error(), cloud.Token) {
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

	wantFound(t, kube.Candidates{Cloud: at(kube.Cloud{ClientCertificate: certificate, ClientKey: key}), Getenv: environment()}, want, "m")
	wantFound(t, kube.Candidates{Cloud: at(kube.Cloud{Username: "admin", Password: "pass"}), Getenv: environment()}, want, "m")
	_, err = kube.Find(t.Context(), kube.Candidates{Cloud: at(kube.Cloud{Username: "admin"}), Getenv: environment()}, want)
	wantError(t, err, kube.ErrRejected, `Juju's cloud "k8s"`)

	reply := writeFile(t, "reply", fmt.Sprintf(`{"status": {"clientCertificateData": %q, "clientKeyData": %q}}`, certificate, key))
	wantFound(t, withPlugin(t, at(kube.Cloud{}), "sh", "cat '"+reply+"'"), want, "m")
}
