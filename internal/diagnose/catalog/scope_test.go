package catalog

import (
	"strings"
	"testing"

	"jtop/model"
)

func TestAScopeFillsCommands(t *testing.T) {
	const status, log = "status[[ {status_filter}]]", "--include {log_entity}"
	for _, c := range []struct {
		scope     Scope
		run, want string
	}{
		{Scope{Controller: "prod", Cloud: "maas"}, "update {cloud}[[ {credential}]] {-c}", "update maas -c prod"},
		{Scope{}, "models {-c}", "models"},
		{Scope{Kind: model.Container, ID: "0/lxd/1"}, "{agent_service}", "jujud-machine-0-lxd-1"},
		{Scope{Machine: "3", JujuVersion: "4.0.12"}, "{agent_service}", "jujud-machine-3"},
		{Scope{Machine: "3", JujuVersion: "4.1-beta1"}, "{agent_service}", "jujuagentd-machine-3"},
		{Scope{Unit: "db/0"}, "{agent_service}", "<agent_service>"},
		{Scope{Unit: "db/0"}, log, "--include db/0"},
		{Scope{App: "db"}, log, "--include db"},
		{Scope{Unit: "db/0", PodSpec: true}, log, "--include application-db"},
		{Scope{App: "db", JujuVersion: "3.6.14"}, status, "status db"},
		{Scope{App: "db", JujuVersion: "4.0-beta7"}, status, "status"},
		{Scope{App: "db", JujuVersion: "4.0.5"}, status, "status"},
		{Scope{App: "db", JujuVersion: "4.0.6"}, status, "status db"},
	} {
		if got, _ := c.scope.Command(c.run, nil); got.Line != c.want {
			t.Errorf("%q in %+v is %q, want %q", c.run, c.scope, got.Line, c.want)
		}
	}
}

func TestACapturedCloudIsKept(t *testing.T) {
	values := map[string]string{"cloud": "other", "unit": "other/0"}
	Scope{Cloud: "maas", Unit: "db/0"}.addTo(values)
	if values["cloud"] != "other" || values["unit"] != "db/0" {
		t.Errorf("got %v", values)
	}
}

func TestKubectlIsAimedAtTheCluster(t *testing.T) {
	for want, cluster := range map[string]model.ClusterAccess{
		"kubectl get pods -n m":                                     {},
		"kubectl get pods --context lab -n m":                       {Server: "s", Context: "lab"},
		"kubectl get pods --kubeconfig '/my kc' --context lab -n m": {Server: "s", Context: "lab", Kubeconfig: "/my kc"},
		"kubectl get pods --context <context> -n m":                 {Server: "s"},
		"microk8s kubectl get pods --context c -n m":                {Context: "c", Kubeconfig: "/f", Snap: model.MicroK8s},
		"sudo k8s kubectl get pods --context k8s -n m":              {Context: "k8s", Snap: model.CanonicalK8s},
		"kubectl get pods --context c -n m":                         {Context: "c", Snap: "of a later jtop"},
	} {
		if got, _ := (Scope{Namespace: "m", Cluster: cluster}).Command("kubectl get pods {-n}", nil); got.Line != want {
			t.Errorf("got %q, want %q", got.Line, want)
		}
	}
}

func TestAKubeconfigThatLooksLikeAKeyStaysInTheCommand(t *testing.T) {
	path := "/home/Ops/" + strings.Repeat("a", 54)
	scope := Scope{Namespace: "m", Cluster: model.ClusterAccess{Server: "s", Context: "lab", Kubeconfig: path}}
	if got, _ := scope.Command("kubectl get pods {-n}", nil); !strings.Contains(got.Line, " --kubeconfig "+path+" ") {
		t.Errorf("got %q", got.Line)
	}
}
