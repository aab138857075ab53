package juju

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func sampleStore(t *testing.T) env {
	t.Helper()
	e := env{"JUJU_DATA": t.TempDir()}
	check(t, os.CopyFS(e["JUJU_DATA"], os.DirFS("testdata/store")))
	return e
}

func TestStoreDir(t *testing.T) {
	for _, c := range []struct {
		goos string
		env  env
		want string
	}{
		{"linux", env{"JUJU_DATA": "/d", "XDG_DATA_HOME": "/x", "HOME": "/h"}, "/d"},
		{"linux", env{"XDG_DATA_HOME": "/x", "HOME": "/h"}, "/x/juju"},
		{"linux", env{"SNAP_REAL_HOME": "/h", "HOME": "/h/snap/jtop"}, "/h/.local/share/juju"},
		{"darwin", env{"HOME": "/h"}, "/h/.local/share/juju"},
		{"windows", env{"APPDATA": "/a", "XDG_DATA_HOME": "/x"}, "/a/Juju"},
		{"linux", env{}, ""},
	} {
		wantEqual(t, fmt.Sprint(c.goos, c.env), filepath.ToSlash(storeDir(c.env.get, c.goos)), c.want)
	}
}

const jaasShop = "jaas:al@corp.com/shop 5b0b0000"

func TestSelect(t *testing.T) {
	for _, c := range []struct {
		name, m, c, envModel, envController string
		want                                string // the target and its UUID, or a phrase of the error
		class                               error
	}{
		{name: "current", want: "prod:admin/web 0b7e1111"},
		{name: "bare name", m: "db", want: "prod:admin/db 0b7e1122"},
		{name: "other owner", m: "bob/web", want: "prod:bob/web 77aa0000"},
		{name: "local suffix", m: "bob@local/web", want: "prod:bob/web 77aa0000"},
		{name: "controller only", m: "jaas:", want: jaasShop},
		{name: "-c", c: "jaas", want: jaasShop},
		{name: "flattened qualifier", m: "jaas:early", want: "jaas:al-corp-com/early ea710000"},
		{name: "UUID prefix", m: "77aa00", want: "prod:bob/web 77aa0000"},
		{name: "short prefix is a name", m: "77aa0", want: "prod:77aa0 "},
		{name: "not cached", m: "new", want: "prod:new "},
		{name: "JUJU_MODEL", envModel: "jaas:early", want: "jaas:al-corp-com/early ea710000"},
		{name: "JUJU_MODEL gives -m its controller", m: "shop", envModel: "jaas:early", want: jaasShop},
		{name: "JUJU_CONTROLLER", envController: "jaas", want: jaasShop},
		{
			name: "JUJU_MODEL beats JUJU_CONTROLLER", envModel: "prod:db", envController: "jaas",
			want: "prod:admin/db 0b7e1122",
		},
		{
			name: "flags beat variables", m: "db", c: "prod", envModel: "jaas:early", envController: "k8s",
			want: "prod:admin/db 0b7e1122",
		},
		{
			name: "variables disagree", m: "db", envModel: "prod:db", envController: "jaas",
			class: ErrAmbiguous, want: "JUJU_CONTROLLER",
		},
		{name: "flags disagree", m: "prod:db", c: "jaas", class: ErrAmbiguous, want: "-c names"},
		{name: "ambiguous prefix", m: "0b7e11", class: ErrAmbiguous, want: "admin/db, admin/web"},
		{name: "near controller", m: "prdo:web", class: ErrUnknownController, want: "did you mean prod?"},
		{name: "far controller", c: "elsewhere", class: ErrUnknownController, want: "fresh, jaas, k8s, prod"},
		{name: "no current model", c: "k8s", class: ErrNoModel, want: "admin/controller"},
		{name: "bootstrap", c: "fresh", class: ErrBootstrapping, want: "juju bootstrap"},
		{name: "bootstrap with a model", m: "fresh:controller", class: ErrBootstrapping},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := env{"JUJU_DATA": "testdata/store", "JUJU_MODEL": c.envModel, "JUJU_CONTROLLER": c.envController}
			target, err := e.store(t).Select(c.m, c.c)
			if c.class != nil {
				wantError(t, err, c.class, c.want)
				return
			}
			check(t, err)
			wantEqual(t, "target", target.String()+" "+target.Model.UUID, c.want)
		})
	}
}

func TestStoreWithoutAChoice(t *testing.T) {
	for _, e := range []env{{}, {"JUJU_DATA": t.TempDir()}, {"HOME": t.TempDir()}} {
		_, err := LoadStore(e.get)
		wantError(t, err, ErrNoStore, "jtop demo")
	}
	e := sampleStore(t)
	e.edit(t, "controllers.yaml", "current-controller: prod", "")
	_, err := e.store(t).Select("", "")
	wantError(t, err, ErrNoController, "juju switch", "prod")
}

func TestBrokenYAMLGivesTheLineAndNoSecret(t *testing.T) {
	for password, want := range map[string]string{
		"*planted":                    ": not valid YAML; check its first line",
		"!!int planted":               ": not valid YAML; check its first line",
		"planted\x01":                 ": not valid YAML; check its first line",
		"[planted]":                   ", line 4",
		"planted: x":                  ", line 4",
		"planted\n\tuser: x":          ", line 4",
		"planted\n    password: also": ", line 5",
		"x\n  other: planted":         ", line 5",
	} {
		e := sampleStore(t)
		e.write(t, "accounts.yaml", "controllers:\n  prod:\n    user: admin\n    password: "+password+"\n")
		_, err := LoadStore(e.get)
		wantError(t, err, ErrBrokenStore, "accounts.yaml"+want)
		if strings.Contains(err.Error(), "planted") {
			t.Errorf("%q quotes the password", err)
		}
	}
}

func TestBrokenFirstLine(t *testing.T) {
	e := sampleStore(t)
	e.write(t, "accounts.yaml", "controllers: prod: x\n")
	_, err := LoadStore(e.get)
	wantError(t, err, ErrBrokenStore, "accounts.yaml: not valid YAML; check its first line")
}

func TestOversizedStoreFile(t *testing.T) {
	e := sampleStore(t)
	e.write(t, "models.yaml", strings.Repeat("\n", maxStoreFile+1))
	_, err := LoadStore(e.get)
	wantError(t, err, ErrBrokenStore, "models.yaml", "16 MiB")
}

func TestStoreFileThatIsNotText(t *testing.T) {
	e := sampleStore(t)
	e.write(t, "models.yaml", "c\x00o\x00n\x00") // UTF-16 with no byte order mark
	_, err := LoadStore(e.get)
	wantError(t, err, ErrBrokenStore, "models.yaml", "save it as UTF-8")
}

func TestStrayByteCostsOnlyItsCharacter(t *testing.T) {
	e := sampleStore(t)
	e.write(t, "accounts.yaml", "# caf\xe9\ncontrollers: {prod: {user: admin, password: kept}}")
	target, err := e.store(t).Select("", "")
	check(t, err)
	wantEqual(t, "password", target.account.Password.Reveal(), "kept")
}

func TestStoreAsEditorsSaveIt(t *testing.T) {
	utf16 := func(text string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		check(t, err)
		return encoded
	}
	describe := func(e env) string {
		target, err := e.store(t).Select("", "")
		check(t, err)
		cookies, err := target.readCookies(t.Context())
		check(t, err)
		return fmt.Sprint(target.Controller, target.Model, target.account.Password.Reveal(), cookieHeader(cookies))
	}
	for name, save := range map[string]func(string) string{
		"BOM":    func(text string) string { return "\ufeff" + text },
		"CRLF":   func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16": utf16,
	} {
		e := sampleStore(t)
		want := describe(e)
		for _, file := range []string{"controllers.yaml", "accounts.yaml", "models.yaml", "cookies/prod.json"} {
			text, err := os.ReadFile(e.path(file))
			check(t, err)
			e.write(t, file, save(string(text)))
		}
		wantEqual(t, name, describe(e), want)
	}
}

func TestCookies(t *testing.T) {
	e := sampleStore(t)
	target, err := e.store(t).Select("", "")
	check(t, err)
	cookies, err := target.readCookies(t.Context())
	check(t, err)
	var got []string
	for _, c := range cookiesFor(cookies, target.Controller.UUID, "") {
		got = append(got, c.Name+string(c.macaroons()))
	}
	wantEqual(t, "cookies", strings.Join(got, " "), `macaroon-padded["???"] macaroon-url["???"]`)

	for _, empty := range []string{"", "null", "[]"} {
		e.write(t, "cookies/prod.json", empty)
		cookies, err = target.readCookies(t.Context())
		check(t, err)
		wantEqual(t, "cookies in "+empty, len(cookies), 0)
	}
	e.write(t, "cookies/prod.json", `[{"Value":"planted`)
	_, err = target.readCookies(t.Context())
	wantError(t, err, ErrBrokenStore, "prod.json: JSON ends early; ", "juju login")
}

func TestReloadKeepsTheModel(t *testing.T) {
	e := sampleStore(t)
	target, err := e.store(t).Select("", "")
	check(t, err)
	e.edit(t, "models.yaml", "current-model: admin/web", "current-model: admin/db")
	e.edit(t, "controllers.yaml", "current-controller: prod", "current-controller: jaas")
	e.edit(t, "accounts.yaml", "planted-password", "changed")
	target, err = target.Reload()
	check(t, err)
	wantEqual(t, "target", target.String(), "prod:admin/web")
	wantEqual(t, "password", target.account.Password.Reveal(), "changed")
}

func TestKubernetesDetails(t *testing.T) {
	store := env{"JUJU_DATA": "testdata/store"}.store(t)
	target, err := store.SelectController("k8s")
	check(t, err)
	forward := target.Controller.Proxy.Config
	wantEqual(t, "tunnel", forward.Namespace+" "+forward.RemotePort, "controller-k8s 17070")
	wantEqual(t, "tunnel token", forward.Token.Reveal(), "planted-tunnel")

	bootstrap, err := store.Bootstrap("fresh")
	check(t, err)
	wantEqual(t, "bootstrap", *bootstrap, Bootstrap{
		CloudType: "kubernetes", Cloud: "lab", Endpoint: "https://127.0.0.1:16443",
		Credential: "cert", ControllerModelUUID: "cc000000",
	})
	for credential, want := range map[string]string{"cert": "planted-key", "": "planted-bearer"} {
		cloud, err := store.KubernetesCloud("lab", credential)
		check(t, err)
		wantEqual(t, "cloud", cloud.Endpoint+" "+cloud.CACerts[0], "https://127.0.0.1:16443 PEM")
		wantEqual(t, "credential", cloud.Credential.ClientKey.Reveal()+cloud.Credential.Token.Reveal(), want)
	}
	for _, name := range []string{"metal", "absent"} {
		cloud, err := store.KubernetesCloud(name, "")
		check(t, err)
		wantEqual(t, name, cloud, nil)
	}
}

func TestSecretsPrintRedacted(t *testing.T) {
	store := env{"JUJU_DATA": "testdata/store"}.store(t)
	target, err := store.Select("", "")
	check(t, err)
	cloud, err := store.KubernetesCloud("lab", "")
	check(t, err)
	var out bytes.Buffer
	holders := []any{target, *store, *cloud.Credential, *store.controllers["k8s"].Proxy, target.account.Password}
	for _, value := range holders {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
			fmt.Fprintf(&out, verb, value)
		}
		check(t, json.NewEncoder(&out).Encode(value))
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "value", value)
	}
	if strings.Contains(out.String(), "planted") || !strings.Contains(out.String(), redacted) {
		t.Errorf("printed %s", &out)
	}
}

func TestTags(t *testing.T) {
	for id, tag := range map[string]string{
		"3/lxd/0": MachineTag("3/lxd/0"), "ceph-osd/2": UnitTag("ceph-osd/2"), "ceph-osd": ApplicationTag("ceph-osd"),
		"0b-7e": "model-0b-7e", "al@corp.com": "user-al@corp.com", "osd-data/10": "storage-osd-data-10", "": "",
	} {
		wantEqual(t, tag, TagID(tag), id)
	}
	wantEqual(t, "tags", MachineTag("3/lxd/0")+" "+UnitTag("ceph-osd/2"), "machine-3-lxd-0 unit-ceph-osd-2")
}
