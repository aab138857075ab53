package bundle

import (
	"fmt"
	"strings"
	"testing"

	"jtop/internal/archive"
)

func member(name string) archive.Member {
	return archive.Member{Path: "/home/me/etc/case/" + name, Name: name}
}

func TestLayoutsSayWhoseAFileIs(t *testing.T) {
	const (
		sos     = "sosreport-h/sos_commands/"
		cluster = sos + "kubernetes/cluster-info/shop/"
	)
	for name, want := range map[string]string{
		"id/0/baremetal/var/log/juju/unit-my-db-10.log":          "unit log my-db/10",
		"id/0/baremetal/var/log/cloud-init-output.log":           "cloud-init log 0",
		"id/0/lxd/12/var/log/cloud-init.log.1":                   "cloud-init log 0/lxd/12",
		"id/0/lxd/12/var/log/juju/machine-0-lxd-12.log":          "machine log 0/lxd/12",
		"id/3/baremetal/var/log/juju/machine-lock.log":           "machine-lock log 3",
		"id/3/baremetal/juju-show-status-log/my-db_0":            "status log my-db/0",
		"var/log/juju/unit-db-0-2020-01-30T12-15-51.874.log.gz":  "unit log db/0",
		"var/log/juju/unit-vault-secrets-0.log":                  "unit log vault-secrets/0",
		"var/log/juju/models/admin-shop-0a1b2c.log":              "other log in admin-shop",
		"var/log/pods/shop_db-0_0a1b/charm/0.log":                "pod log db/0 in shop",
		"s/sos_strings/juju/var.log.juju.unit-db-0.log.tailed":   "unit log db/0",
		"s/sos_strings/cloud_init/var.log.cloud-init.log.tailed": "cloud-init log",
		"id/debug_log.txt":                                           "debug-log",
		".logs/jubilant-1f-juju-debug.log":                           "debug-log in jubilant-1f",
		"shop/pod/db-0.log":                                          "pod log db/0 in shop",
		"shop/pod/modeloperator-5d-x7.log":                           "pod log pod/modeloperator-5d-x7 in shop",
		"shop/pod/db-0-var-log/juju/machine-lock.log":                "machine-lock log db/0 in shop",
		"shop/status-log/unit-db-0.txt":                              "status log db/0 in shop",
		"shop/pvc/describe-data-db-0.txt":                            "objects in shop",
		"config/juju-status.yaml":                                    "status",
		sos + "juju/juju_status_-m_my_ctl_shop_--format_json":        "status in my_ctl:shop",
		sos + "sunbeam/juju_status_-m_ctl_node.lxd.shop":             "status in ctl:node.lxd/shop",
		sos + "juju/juju_status_-m_shop_--format_json":               "status",
		sos + "juju/juju_debug-log_-m_ctl_shop_--replay":             "debug-log in ctl:shop",
		sos + "juju/juju_-v_status_--format_tabular":                 "status",
		cluster + "k8s_kubectl_get_-o_json_--namespace_shop_pvc":     "objects in shop",
		cluster + "x/kubectl_--namespace_shop_describe_pods_db-0":    "objects in shop",
		cluster + "x/kubectl_--namespace_shop_logs_db-0_-c_charm":    "pod log db/0 in shop",
		cluster + "x/kubectl_--namespace_shop_logs_db-0_-c_postgres": "pod log pod/db-0 in shop",
		"s/sos_strings/k/kubectl_--namespace_shop_logs_db-0.tailed":  "pod log db/0 in shop",

		"status.txt": "text", "before/Status (1).JSON": "text", "debug.log": "text", "run.log.2.gz": "text",
		"integration/3_Run tests.txt": "text", "kubectl-logs-db-charm.txt": "text", "home/runner/deploy.out": "text",
		"test-secrets-logs/debug.log": "text", "pods.json": "text", "kubectl-logs-config-server-charm.txt": "text",
	} {
		f := file{class: classify(member(name))}
		got := map[role]string{statusFile: "status", objectsFile: "objects", textFile: "text", logFile: f.whatLog()}[f.role]
		if f.model != "" {
			in := strings.TrimLeft(strings.ReplaceAll(f.controller+":"+f.owner+"/"+f.model, ":/", ":"), ":")
			got = fmt.Sprint(got, " ", f.entity, " in ", in)
		} else {
			got += " " + f.entity
		}
		if got = strings.Join(strings.Fields(got), " "); got != want {
			t.Errorf("%s is %q, not %q", name, got, want)
		}
	}
}

func TestSecretsAndConfigAreNeverOpened(t *testing.T) {
	const cluster = "sosreport-h/sos_commands/kubernetes/cluster-info/pods/k8s_kubectl_"
	for _, name := range []string{
		"id/model_config.yaml", "id/storage.yaml", "id/0/baremetal/config/db_0", "id/0/baremetal/juju-show-unit/db_0",
		"id/0/baremetal/var/lib/juju/agents/unit-db-0/agent.conf", "id/0/lxd/1/etc/app/unit-db-0.log",
		"id/0/baremetal/var/lib/juju/agents/unit-db-0/charm/tests/juju_status.yaml",
		"id/0/baremetal/var/lib/cloud/seed/user-data.txt", "id/0/baremetal/run/cloud-init/status.json",
		"id/0/baremetal/var/log/juju/audit.log", "id/0/baremetal/var/log/auth.log", "id/0/baremetal/var/log/syslog",
		"shop/db-dump.yaml", "shop/bundle.yaml", "shop/configmap/describe-db.txt", "shop/secret/describe-db.txt",
		cluster + "get_-o_json_--namespace_pods_secrets", cluster + "get_-o_json_--namespace_pods_configmaps",
		cluster + "--namespace_pods_describe_secrets_pods", cluster + "config_view",
		"sosreport-h/sos_commands/juju/juju_model-config_-m_shop", "sosreport-h/home/ubuntu/deploy.log",
		"sosreport-h/run/cloud-init/instance-data-sensitive.json", "sosreport-h/sos_logs/sos.log",
		"terraform.tfvars.json", "credentials.yaml", "controllers.yaml", "juju-credentials.txt", "juju-config.log",
		"vault-keys.log", "notes.txt", "kubeconfig", ".env", "id_rsa", "describe-secrets.txt", "juju-show-unit.txt",
		"kubernetes-ketall-detailed.yaml", "secrets/status.txt", "__MACOSX/._status.txt",
		"juju-secrets", "juju-userdata.txt", "juju-export-bundle.txt", "juju-dump-db.txt", "juju-admin-pass.txt",
	} {
		if c := classify(member(name)); c.role != unread {
			t.Errorf("%s would be opened: %+v", name, c)
		}
	}
	if named := classify(archive.Member{Path: "/etc/credentials.yaml"}); named.role != textFile {
		t.Errorf("a file that the user names is %+v", named)
	}
}

func TestOnlyArchivesOfLogsAreEntered(t *testing.T) {
	for name, want := range map[string]bool{
		"juju-crashdump-1.tar.xz": true, "var/tmp/sosreport-key-server.tar.xz": true, "test-secrets-logs.zip": true,
		"artifact.zip": true, "credentials.zip": false, "juju-backup-20260101.tar.gz": false,
		"0/baremetal/var/lib/juju/crashdump.zip": false, "0/baremetal/opt/resource.tgz": false,
	} {
		if got := mayEnter(member(name)); got != want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func FuzzClassify(f *testing.F) {
	for _, name := range []string{
		"0/lxd/1/var/log/juju/unit-a-0.log.1.gz", "sos_strings/juju/var.log.juju.machine-0.log.tailed",
		"m/pod/a-0-var-log/juju/machine-lock.log", "sos_commands/juju/juju_status_-m_c_o.m_--format_json",
	} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		f := file{class: classify(member(name))}
		if f.role != unread && f.collectionHome() == "" {
			t.Errorf("%q has no home", name)
		}
		if c := classify(member("etc/" + name)); c.role != unread {
			t.Errorf("etc/%q would be opened", name)
		}
	})
}

// BenchmarkClassify takes members of a sosreport that are passed over, as nearly all of its tens of thousands are.
func BenchmarkClassify(b *testing.B) {
	const top = "sosreport-node1-2026-01-01-abcdefg/"
	members := []archive.Member{
		member(top + "sys/devices/pci0000:00/0000:00:03.0/virtio0/net/ens3/statistics/rx_bytes"),
		member(top + "sos_commands/networking/ethtool_--phy-statistics_ens3"),
		member(top + "var/log/nova/nova-compute.log.2.gz"),
		member(top + "lib/systemd/system/systemd-networkd-wait-online.service"),
	}
	for i := 0; b.Loop(); i++ {
		classify(members[i%len(members)])
	}
}
