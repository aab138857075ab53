package ui

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"jtop/model"
)

var update = flag.Bool("update", false, "rewrite the golden frames and the manual's key page")

func checkGolden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := gocmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); diff != "" {
		t.Errorf("%s is out of date (-file +now). If that is meant, run: go test ./ui -update\n%s", path, diff)
	}
}

// scene is a state of the screen, and how to get there.
type scene struct {
	name          string
	model         func() *model.Builder
	keys          string
	width, height int
	ascii         bool
	// inFleet puts the model among others, and starts on the list of them.
	inFleet bool
}

func changed(base func() *model.Builder, change func(b *model.Builder)) func() *model.Builder {
	return func() *model.Builder {
		b := base()
		change(b)
		return b
	}
}

func scenes() []scene {
	return append(slices.Concat(fixScenes(), relationScenes()), []scene{
		{name: "machines", model: troubledModel},
		{name: "machines-wide", model: troubledModel, width: 160, height: 50},
		{name: "machines-small", model: troubledModel, width: 40, height: 10},
		{name: "machines-ascii", model: troubledModel, ascii: true},
		{name: "machines-folded", model: troubledModel, keys: "z"},
		{name: "apps", model: troubledModel, keys: "2 G"},
		{name: "problems", model: troubledModel, keys: "3"},
		{name: "events", model: troubledModel, keys: "4"},
		{name: "filter", model: troubledModel, keys: "/ n v c"},
		{name: "details", model: troubledModel, keys: "n enter", height: 44},
		{name: "model-info", model: troubledModel, keys: "i"},
		{name: "log", model: troubledModel, keys: "n l"},
		{name: "help", model: troubledModel, keys: "?", width: 160, height: 50},
		{name: "help-small", model: troubledModel, keys: "?"},
		{name: "prompt-small", model: troubledModel, keys: "n R", width: 30, height: 8},
		{name: "prompt", model: troubledModel, keys: "/ q u o t a enter r"},
		{name: "prompt-bulk", model: troubledModel, keys: "3 space space j space r"},
		{name: "refusal", model: troubledModel, keys: "r"},
		{name: "models-listed", model: troubledModel, keys: ":"},
		{name: "fleet", model: troubledModel, inFleet: true},
		{name: "fleet-wide", model: troubledModel, inFleet: true, keys: "n", width: 160, height: 50},
		{name: "fleet-small", model: troubledModel, inFleet: true, width: 40, height: 10},
		{name: "fleet-search", model: troubledModel, inFleet: true, keys: "/ s h p"},
		{name: "fleet-outage", model: troubledModel, inFleet: true, keys: "j o j"},
		{name: "cascade", model: cascadeModel, keys: "3 o"},
		{name: "cascade-details", model: cascadeModel, keys: "3 o j j j enter", height: 30},
		{name: "exception", model: changed(oneFailedHook, withFullDisk)},
		{name: "exception-details", model: changed(oneFailedHook, withFullDisk), keys: "enter", height: 36},
		{name: "healthy", model: healthyModel},
		{name: "kubernetes", model: kubernetesModel},
		{name: "namespace", model: namespaceModel},
		{name: "bootstrap", model: bootstrapModel},
		{name: "stale", model: changed(troubledModel, func(b *model.Builder) {
			b.Meta.Simulated, b.Meta.Notices = true, []string{"2 entities could not be read"}
			b.Meta.Link = model.Link{State: model.Stale, Reason: "no answer for 10s", Since: now().Add(-42 * time.Second),
				NextAttempt: now().Add(4 * time.Second)}
		})},
		{name: "replay", model: changed(troubledModel, func(b *model.Builder) {
			b.Meta.Origin, b.Meta.File, b.Meta.AsOf = model.FromRecording, "night.jsonl", now()
			b.Meta.Playback = model.Playback{Start: now().Add(-time.Minute), End: now().Add(2 * time.Minute), Speed: 2}
		})},
	}...)
}

func (sc scene) show(t *testing.T, b *model.Builder) *screen {
	o := Options{ASCII: sc.ascii, Models: newFakeModels()}
	if b.Meta.Origin == model.FromRecording {
		o.Source = &fakePlayer{fakeSource: newFakeSource(b)}
	}
	var s *screen
	if sc.inFleet {
		s, _ = showFleet(t, b, o)
	} else {
		s = show(t, b, o)
	}
	s.fake.log = tracebackLog()
	for i := range 3 {
		ago := time.Duration(5-i) * time.Minute
		s.fake.history = append(s.fake.history,
			model.Change{Field: model.AgentField, Status: status("executing", "running install hook", ago)},
			model.Change{Field: model.AgentField, Status: status("error", installFailed, ago-time.Second)})
	}
	s.resize(cmp.Or(sc.width, 80), cmp.Or(sc.height, 24))
	s.keys(sc.keys)
	return s
}

func TestGoldenFrames(t *testing.T) {
	for _, sc := range scenes() {
		inBubble(t, sc.name, func(t *testing.T) {
			checkGolden(t, filepath.Join("testdata", sc.name+".txt"), sc.show(t, sc.model()).text())
		})
	}
}
