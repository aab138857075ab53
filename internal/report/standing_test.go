package report

import (
	"strings"
	"testing"

	"jtop/internal/diagnose"
	"jtop/model"
)

func TestOnlyAModelThatWasWhollyReadLooksWell(t *testing.T) {
	live, lost := model.Link{State: model.Live}, model.Link{State: model.Stale, Reason: "it was lost"}
	for name, c := range map[string]struct {
		meta   model.Meta
		isWell bool
	}{
		"whole":                 {model.Meta{Link: live, Cluster: live}, true},
		"stale":                 {model.Meta{Link: lost}, false},
		"partly unreadable":     {model.Meta{Link: live, Unreadable: 1}, false},
		"with a stale cluster":  {model.Meta{Link: live, Cluster: lost}, false},
		"with a silent cluster": {model.Meta{Link: live, Cluster: model.Link{State: model.Connecting}}, false},
	} {
		b := model.NewBuilder(c.meta)
		idle, active := model.Status{Value: "idle"}, model.Status{Value: "active"}
		b.Put(model.Entity{Key: model.Key{Kind: model.Unit, ID: "db/0"}, App: "db", Agent: idle, Workload: active}, epoch)
		en := diagnose.NewEngine(diagnose.Options{})
		en.Update(b.Snapshot(), epoch)
		d := FromStatus(en)

		line, metrics := written(t, d, OneLine), written(t, d, Prometheus)
		for sign, shows := range map[string]bool{
			"nothing unread": len(d.Unread()) == 0,
			"OK":             strings.HasPrefix(line, "OK "),
			"ready units":    strings.Contains(line, "1/1"),
			"read":           strings.Contains(metrics, `jtop_model_read{controller="",model=""} 1`),
			"readiness":      strings.Contains(metrics, "jtop_entities_ready{"),
		} {
			if shows != c.isWell {
				t.Errorf("%s: %s is %v in\n%s%s", name, sign, shows, line, metrics)
			}
		}
	}
}
