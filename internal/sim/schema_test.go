package sim_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"jtop/internal/fixture/schema"
	"jtop/internal/sim"
)

// furnish gives a model one of everything.
func furnish(m *sim.Model, kubernetes bool) {
	host, container := "", ""
	if !kubernetes {
		host, container = "0", "0/lxd/0"
		m.AddMachine(host)
		m.StartMachine(host)
		m.AddMachine(container)
		m.FailProvisioning(container, "no image")
		m.AddMachine("1")
		m.FailProvisioning("1", "quota")
	}
	m.AddUnit("db/0", host)
	m.StartUnit("db/0", "ready \"ü\"\n\x1b[0m")
	m.AddUnit("web-app/0", container)
	m.AddSubordinate("ntp/0", "db/0")
	m.AddApplication("empty")
	m.AddSAAS("grafana", "admin/cos.grafana")
	m.Relate("mysql", "web-app:db", "db:db")
	m.Relate("dashboards", "grafana:dashboards", "db:dashboards")
	m.Relate("peers", "db:cluster")
	m.SetCharm("db", sim.Charm{
		Name:      "mysql",
		Revision:  240,
		Endpoints: []sim.CharmEndpoint{{Name: "certificates", Interface: "tls-certificates", Role: "requirer", Limit: 1}},
		Options:   []sim.CharmOption{{Name: "port", Type: "int", Default: 3306}, {Name: "cluster-name"}},
		Actions:   []sim.CharmAction{{Name: "backup", Description: "Back up.", Params: []sim.ActionParam{{Name: "to"}}}},
	})
	m.AddStorage("data/0", "db/0")
	m.FailHook("db/0", "db-relation-changed")
}

func TestRepliesMatchJujuSchemas(t *testing.T) {
	for _, version := range sim.Versions() {
		for _, kubernetes := range []bool{false, true} {
			t.Run(fmt.Sprint(version, " kubernetes=", kubernetes), func(t *testing.T) { checkReplies(t, version, kubernetes) })
		}
	}
}

func checkReplies(t *testing.T, version sim.Version, kubernetes bool) {
	published := schema.Load(t, string(version))
	c, m := start(t, sim.Options{Version: version, Model: sim.ModelOptions{Kubernetes: kubernetes}})
	furnish(m, kubernetes)
	conform := func(call string, response tree) {
		t.Helper()
		facade, method, _ := strings.Cut(call, ".")
		encoded, _ := json.Marshal(response.value)
		if err := published.CheckResult(facade, method, encoded); err != nil {
			t.Error(err)
		}
	}
	var cl *client
	check := func(call, params string) tree {
		t.Helper()
		response := cl.result(call, params)
		conform(call, response)
		return response
	}
	open := func(path string) {
		cl = dial(t, c, path, nil)
		check("Admin.Login", `{"auth-tag":"user-admin"}`)
		conform("Admin.Login", cl.login(passwordLogin(c, version)).at("response"))
		for name, newest := range cl.facades {
			if want := published.FacadeVersion(name); newest != want {
				t.Errorf("%s is at version %d, want %d", name, newest, want)
			}
		}
		check("Pinger.Ping", "{}")
	}

	open("/api")
	check("ModelManager.ListModels", `{"tag":"user-admin"}`)
	check("ModelManager.ListModelSummaries", `{"user-tag":"user-admin"}`)

	open(modelAPI(c))
	check("Client.FullStatus", `{"include-storage":true}`)
	check("ModelConfig.ModelGet", "{}")
	check("Charms.CharmInfo", `{"url":"ch:amd64/jammy/mysql-240"}`)
	check("Application.Get", `{"application":"db","branch":""}`)
	for _, tag := range []string{"unit-db-0", "unit-gone-0"} {
		check("Client.StatusHistory", `{"requests":[{"historyKind":"unit","tag":"`+tag+`","filter":{"size":9}}]}`)
		check("Application.ResolveUnitErrors", `{"tags":{"entities":[{"tag":"`+tag+`"}]}}`)
	}
	if version == sim.Juju29 {
		check("Client.RetryProvisioning", `{"entities":[{"tag":"machine-1"},{"tag":"machine-0"}]}`)
	}
	if !kubernetes {
		check("MachineManager.RetryProvisioning", `{"machines":["machine-1","machine-0"]}`)
	}
	checkChanges(m, kubernetes, check)
	if version != sim.Juju40 {
		cl.watcher = check("Client.WatchAll", "{}").at("watcher-id").String()
		check("AllWatcher.Next", "{}")
		check("AllWatcher.Stop", "{}")
	}

	other, _ := start(t, sim.Options{})
	m.Redirect(other)
	cl = dial(t, c, modelAPI(c), nil)
	check("Admin.RedirectInfo", "{}")
}

func checkChanges(m *sim.Model, kubernetes bool, check func(call, params string) tree) {
	check("Application.SetConfigs", `{"Args":[{"application":"db","config":{"port":"1"}},{"application":"gone"}]}`)
	check("Application.UnsetApplicationsConfig", `{"Args":[{"application":"db","options":["port"]}]}`)
	m.SetCharm("ca", sim.Charm{Endpoints: []sim.CharmEndpoint{sim.Provides("certificates", "tls-certificates")}})
	check("Application.AddRelation", `{"endpoints":["ca","db"]}`)
	m.Relation("db:cluster").SetData("db", map[string]string{"password": "x"})
	check("Application.UnitsInfo", `{"entities":[{"tag":"unit-db-0"},{"tag":"application-web-app"},{"tag":"x"}]}`)
	check("Action.EnqueueOperation", `{"actions":[{"receiver":"db/leader","name":"backup","parameters":{"to":"s3"}},`+
		`{"receiver":"unit-gone-0","name":"backup","parameters":{"to":"s3"}}]}`)
	m.Task("2").Log("half way")
	m.Task("2").End("failed", "no room", map[string]any{"size": "1"})
	check("Action.Operations", `{"entities":[{"tag":"operation-1"},{"tag":"operation-9"}]}`)
	if kubernetes {
		return
	}
	check("Application.AddUnits", `{"application":"db","num-units":1}`)
	check("Application.DestroyUnit", `{"units":[{"unit-tag":"unit-db-1"},{"unit-tag":"unit-ntp-0"}]}`)
	check("MachineManager.DestroyMachineWithParams", `{"machine-tags":["machine-0","machine-9"],"force":true}`)
}
