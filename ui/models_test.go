package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/model"
)

const (
	imageMismatch = "Requested image's type 'virtual-machine' doesn't match instance type 'container'"
	quotaExceeded = "cannot run instance: Quota exceeded for cores: Requested 4, but already used 20 of 20 cores"
	installFailed = `hook failed: "install"`
)

func status(value, message string, ago time.Duration) model.Status {
	return model.Status{Value: value, Message: message, Since: now().Add(-ago)}
}

func unitKey(id string) model.Key { return model.Key{Kind: model.Unit, ID: id} }

func startedMachine(id string) model.Entity {
	key := model.MachineKey(id)
	return model.Entity{
		Key: key, Parent: key.Host(), Agent: status("started", "", time.Hour),
		Instance: status("running", "Deployed", time.Hour),
		Details:  model.Details{Address: "10.0.0.1" + id[:1], ProviderID: "node-" + id[:1], Base: "ubuntu@22.04"},
	}
}

func failedMachine(id, message string) model.Entity {
	key := model.MachineKey(id)
	return model.Entity{Key: key, Parent: key.Host(), Agent: status("pending", "", 842*time.Second),
		Instance: status("provisioning error", message, 800*time.Second)}
}

func unit(id, on, agent, workload, message string) model.Entity {
	app, _, _ := strings.Cut(id, "/")
	return model.Entity{
		Key: unitKey(id), App: app, Parent: model.MachineKey(on),
		Agent: status(agent, "", 5*time.Minute), Workload: status(workload, message, 5*time.Minute),
	}
}

func readyUnit(id, on string) model.Entity { return unit(id, on, "idle", "active", "Unit is ready") }

func failedUnit(id, on string) model.Entity { return unit(id, on, "idle", "error", installFailed) }

func application(name, value string, relations ...model.Relation) model.Entity {
	return model.Entity{
		Key: model.Key{Kind: model.Application, ID: name}, App: name, Derived: true, Workload: status(value, "", time.Hour),
		Relations: relations, Details: model.Details{Charm: name, Channel: "2024.1/stable"},
	}
}

func object(kind model.Kind, name, value, message string, parent model.Key) model.Entity {
	app, _, _ := strings.Cut(parent.ID, "/")
	return model.Entity{Key: model.Key{Kind: kind, ID: string(kind) + "/" + name}, Parent: parent, App: app,
		Workload: status(value, message, 3*time.Minute)}
}

func liveModel(entities ...model.Entity) *model.Builder {
	b := model.NewBuilder(model.Meta{
		Controller: "prod", Owner: "admin", Name: "openstack", Type: "iaas", Cloud: "maas/default", Version: "3.6.14",
		Origin: model.FromController,
	})
	for _, e := range entities {
		b.Put(e, now())
	}
	b.Meta.Link = model.Link{State: model.Live, Polled: now()}
	return b
}

func healthyModel() *model.Builder {
	return liveModel(startedMachine("0"), startedMachine("1"), application("mysql", "active"),
		readyUnit("mysql/0", "0"), readyUnit("mysql/1", "1"))
}

// troubledModel has one problem of each sort that an action applies to, and one that none does.
func troubledModel() *model.Builder {
	leader, router, down := readyUnit("mysql/0", "0"), readyUnit("mysql-router/0", ""), startedMachine("4")
	leader.Leader, router.Parent, router.Subordinate = true, unitKey("nova-compute/0"), true
	down.Agent = status("down", "agent is not communicating with the server", time.Hour)
	waiting := func(id, on string) model.Entity { return unit(id, on, "allocating", "waiting", "waiting for machine") }
	return liveModel(
		startedMachine("0"), startedMachine("1"), startedMachine("2"), failedMachine("3", quotaExceeded), down,
		failedMachine("1/lxd/0", imageMismatch), failedMachine("1/lxd/1", imageMismatch),
		failedMachine("2/lxd/0", imageMismatch),
		application("mysql", "active", model.Relation{Endpoint: "db", App: "keystone"}), application("keystone", "waiting"),
		application("glance", "waiting"), application("nova-compute", "error",
			model.Relation{Endpoint: "secrets", App: "vault", Status: "joined"}),
		application("mysql-router", "active"), application("vault", "blocked"), application("ceph-osd", "waiting"),
		leader, router, waiting("keystone/0", "1/lxd/0"), waiting("glance/0", "1/lxd/1"),
		waiting("keystone/1", "2/lxd/0"), waiting("ceph-osd/0", "3"),
		failedUnit("nova-compute/0", "2"), failedUnit("nova-compute/1", "1"),
		unit("vault/0", "0", "idle", "blocked", "Unit is sealed"),
		unit("ceph-osd/1", "4", "lost", "unknown", "agent lost, see 'juju show-status-log ceph-osd/1'"),
		model.Entity{Key: model.Key{Kind: model.SAAS, ID: "grafana"}, Workload: status("active", "", time.Hour),
			Details: model.Details{Spec: "cos:admin/cos.grafana"}},
		model.Entity{Key: model.Key{Kind: model.Storage, ID: "data/0"}, Parent: leader.Key,
			Workload: status("attached", "", time.Hour), Details: model.Details{Spec: "ceph 20 GiB"}},
	)
}

// relatedApplications are joined by relations, each "requirer endpoint provider".
func relatedApplications(relations ...string) []model.Entity {
	var apps []model.Entity
	add := func(name, endpoint, other string, role model.Role) {
		at := slices.IndexFunc(apps, func(e model.Entity) bool { return e.ID == name })
		if at < 0 {
			at, apps = len(apps), append(apps, application(name, "waiting"))
		}
		e := &apps[at]
		e.Relations = append(e.Relations, model.Relation{Endpoint: endpoint, App: other, Status: "joined"})
		if last := len(e.Endpoints) - 1; last < 0 || e.Endpoints[last].Name != endpoint {
			e.Endpoints = append(e.Endpoints, model.Endpoint{Name: endpoint, Interface: endpoint, Role: role})
		}
		end := &e.Endpoints[len(e.Endpoints)-1]
		end.Remotes = append(end.Remotes, model.Remote{App: other, Endpoint: endpoint})
	}
	for _, relation := range relations {
		names := strings.Fields(relation)
		add(names[0], names[1], names[2], model.Requirer)
		add(names[2], names[1], names[0], model.Provider)
	}
	return apps
}

// cascadeModel has a sealed vault, two applications that wait for it, and one that waits for one of those.
func cascadeModel() *model.Builder {
	entities := append(relatedApplications(
		"ovn-central certificates vault", "ceph-osd secrets-storage vault", "neutron-api ovsdb-cms ovn-central"),
		startedMachine("0"),
		unit("ovn-central/0", "0", "idle", "waiting", "'certificates' awaiting server certificate data"),
		unit("ceph-osd/0", "0", "idle", "waiting", "Incomplete relation: secrets-storage"),
		unit("neutron-api/0", "0", "idle", "waiting", "Waiting for relation data"))
	for i := range 3 {
		entities = append(entities, unit(fmt.Sprint("vault/", i), "0", "idle", "blocked", "Unit is sealed"))
	}
	return liveModel(entities...)
}

// withFullDisk gives web/0 the exception of its failed install hook.
func withFullDisk(b *model.Builder) {
	b.SetException(unitKey("web/0"), &model.Exception{
		Hook: "install", Type: "OSError", Message: "[Errno 28] No space left on device: '/srv'",
		File: "./src/charm.py", Line: 88, Function: "_on_install",
		Lines: []string{
			"Traceback (most recent call last):", `  File "./src/charm.py", line 88, in _on_install`,
			"    archive.extractall(SITE)", "OSError: [Errno 28] No space left on device: '/srv'",
		},
	})
}

func clusterObjects() []model.Entity {
	return []model.Entity{
		object(model.Pod, "web-0", "error", `ImagePullBackOff: Back-off pulling image "example.com/web:2"`, unitKey("web/0")),
		object(model.Pod, "traefik-0", "ready", "", unitKey("traefik/0")),
		object(model.Service, "traefik-lb", "pending", "load balancer has no address",
			model.Key{Kind: model.Application, ID: "traefik"}),
		object(model.PVC, "data-web-0", "bound", "", unitKey("web/0")),
	}
}

func kubernetesModel() *model.Builder {
	b := liveModel(append(clusterObjects(), application("web", "waiting"), application("traefik", "active"),
		unit("web/0", "", "allocating", "waiting", "installing agent"), readyUnit("traefik/0", ""))...)
	b.Meta.Name, b.Meta.Type, b.Meta.Cloud, b.Meta.Namespace, b.Meta.Cluster = "cos", "caas", "microk8s/localhost",
		"cos", b.Meta.Link
	return b
}

func namespaceModel() *model.Builder {
	b := liveModel(append(clusterObjects(), object(model.Pod, "debug", "completed", "", model.Key{}))...)
	b.Meta = model.Meta{Origin: model.FromCluster, Namespace: "cos", Context: "microk8s", Link: b.Meta.Link,
		Cluster: b.Meta.Link}
	return b
}

func bootstrapModel() *model.Builder {
	service := object(model.Service, "controller-service", "pending", "load balancer has no address", model.Key{})
	b := liveModel(service)
	began := now().Add(-3 * time.Minute)
	b.Meta = model.Meta{
		Controller: "k8s", Origin: model.FromController, Namespace: "controller-k8s", Cluster: b.Meta.Link,
		Link: model.Link{State: model.Bootstrapping},
		Steps: []model.Step{
			{Name: "namespace", Detail: "controller-k8s", Started: began.Add(-2 * time.Second), Finished: began},
			{Name: "service address", Detail: "load balancer has no address", Started: began, Subject: service.Key},
			{Name: "claim"}, {Name: "scheduling"}, {Name: "images"}, {Name: "pod"}, {Name: "API"},
		},
	}
	return b
}

// largeModel has ten units an application and one a machine, and every fiftieth application is blocked.
func largeModel(units int) *model.Builder {
	names := []string{"nova-compute", "neutron-openvswitch", "ceph-osd", "mysql-router", "keystone"}
	var entities []model.Entity
	for i := range units {
		app, machine := fmt.Sprintf("%s%d", names[i/10%len(names)], i/10), fmt.Sprint(i)
		if i%10 == 0 {
			entities = append(entities, application(app, "active"))
		}
		u := readyUnit(fmt.Sprintf("%s/%d", app, i%10), machine)
		if i/10%50 == 0 || i < 200 && i%10 == 0 { // the first screen is as full of trouble at any size
			u.Workload = status("blocked", "Missing relations: database", time.Minute)
		}
		entities = append(entities, startedMachine(machine), u)
	}
	return liveModel(entities...)
}

// largeCascade has a sealed vault and 39 applications of one size. A third wait for it, a third for those, and the
// rest are well.
func largeCascade(units int) *model.Builder {
	const apps, third = 39, 13
	var relations []string
	for i := range apps {
		relation := fmt.Sprintf("app%d certificates vault", i)
		if i >= third {
			relation = fmt.Sprintf("app%d identity app%d", i, i%third)
		}
		relations = append(relations, relation)
	}
	entities := append(relatedApplications(relations...), unit("vault/0", "0", "idle", "blocked", "Unit is sealed"))
	for i := range units {
		u := readyUnit(fmt.Sprintf("app%d/%d", i%apps, i/apps), fmt.Sprint(i))
		if i%apps < 2*third {
			u.Workload = status("waiting", "Incomplete relations: "+strings.Fields(relations[i%apps])[1], time.Minute)
		}
		entities = append(entities, startedMachine(fmt.Sprint(i)), u)
	}
	return liveModel(entities...)
}

func tracebackLog() []model.LogLine {
	var log []model.LogLine
	add := func(level string, texts ...string) {
		for _, text := range texts {
			log = append(log, model.LogLine{Time: now().Add(time.Duration(len(log)-300) * time.Second), Level: level,
				Source: "unit.nova-compute/0.install", Text: text})
		}
	}
	for i := range 40 {
		add("INFO", fmt.Sprint("before ", i))
	}
	add("WARNING", "Traceback (most recent call last):", `  File "./src/charm.py", line 41, in _on_install`,
		`    backend = self.config["backend"]`, "KeyError: 'backend'")
	add("ERROR", `hook "install" (via hook dispatching script: dispatch) failed: exit status 1`)
	for i := range 40 {
		add("DEBUG", fmt.Sprint("after ", i))
	}
	return log
}
