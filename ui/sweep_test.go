package ui

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"jtop/internal/inspect"
	"jtop/model"
	"jtop/themes"
)

const awkward = "日本語のメッセージ 🔥👩‍💻 e\u0301 \x1b[2J\n\u202e "

// makeAwkward puts wide characters, escape sequences and great length wherever remote text can go.
func makeAwkward(b *model.Builder) {
	long := strings.Repeat(awkward, 20) + strings.Repeat("x", 600)
	for e := range b.Snapshot().All() {
		worse := *e
		worse.Workload.Message += long
		worse.Instance.Message += long
		worse.Address, worse.Spec, worse.Evidence = awkward, long, []string{long}
		b.Put(worse, now())
	}
	b.Put(unit(strings.Repeat("漢字🔥", 30)+"/0", "0", "idle", "状態", long), now())
	b.Meta.Name += strings.Repeat("模型", 30)
	b.Meta.Notices = append(b.Meta.Notices, long, awkward)
}

func (s *screen) checkFits() {
	s.t.Helper()
	frame := s.root.View()
	lines := strings.Split(frame.Content, "\n")
	if len(lines) != s.height {
		s.t.Fatalf("%d lines at %dx%d:\n%s", len(lines), s.width, s.height, s.text())
	}
	for _, line := range append(lines, frame.WindowTitle) {
		text := ansi.Strip(line)
		if strings.ContainsFunc(text, unicode.IsControl) || strings.Contains(line, "\x1b[2J") ||
			strings.Contains(text, "\u202e") {
			s.t.Fatalf("a control character got through in %q", line)
		}
		if s.options.ASCII && strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII }) {
			s.t.Fatalf("not ASCII: %q", line)
		}
	}
	for _, line := range lines {
		if width := ansi.StringWidth(line); width != s.width {
			s.t.Fatalf("a line of %d cells at %dx%d: %q", width, s.width, s.height, line)
		}
	}
}

func (s *screen) checkFitsEverySize() {
	s.t.Helper()
	sizes := [][2]int{{1, 1}, {2, 30}, {250, 2}, {20, 5}, {20, 70}, {250, 5}, {250, 70}, {80, 24}}
	for i := range 24 {
		sizes = append(sizes, [2]int{21 + i*i*3/8 + i, 5 + i*7%30})
	}
	for _, size := range sizes {
		s.resize(size[0], size[1])
		s.checkFits()
	}
}

func TestEverySceneFitsEverySize(t *testing.T) {
	for i, sc := range scenes() {
		inBubble(t, sc.name, func(t *testing.T) {
			b := sc.model()
			makeAwkward(b)
			sc.ascii = sc.ascii || i%4 == 0
			s := sc.show(t, b)
			if s.fake.emit != nil {
				s.fake.emit(model.LogLine{Level: "ERROR", Source: "源", Text: model.Clean(strings.Repeat(awkward, 400))})
				s.keys("G")
				s.wait(time.Second)
			}
			s.checkFitsEverySize()
		})
	}
}

func TestAnAwkwardCharmFitsEverySize(t *testing.T) {
	raw := strings.Repeat(awkward, 20) + strings.Repeat("-", 600)
	text, value := model.Clean(raw), inspect.NewValue(raw)
	charm := fakeCharm{
		options: []inspect.Option{
			{Name: text, Type: text, Source: "user", Description: text, Value: value, Default: value, HasDefault: true},
		},
		actions: []inspect.Action{{Name: "run", Description: text, Parameters: []inspect.Parameter{
			{Name: text, Description: text, Default: value, HasDefault: true}, {Name: "b", Choices: []string{text, raw}},
		}}},
		task: inspect.Task{
			Unit: raw, Status: raw, Message: value, Log: []inspect.TaskLine{{Text: value}},
			Results: []inspect.Entry{{Key: raw, Value: value}},
		},
	}
	for i, keys := range []string{
		"c", "c v", "c enter", "c enter paste", "c enter paste enter", "a", "a enter paste", "a enter tab right",
		"a enter enter y", "a enter enter y v", "a enter enter y v enter",
	} {
		inBubble(t, keys, func(t *testing.T) {
			s := show(t, charmModel(needsOption), Options{ASCII: i%3 == 0})
			s.changeCharm(func(c *fakeCharm) { *c = charm })
			for key := range strings.FieldsSeq(keys) {
				if key == "paste" {
					s.send(tea.PasteMsg{Content: strings.ReplaceAll(raw, "\x1b", "\t")})
				} else {
					s.keys(key)
				}
			}
			s.checkFitsEverySize()
		})
	}
}

func TestASCIIHasAStandInForAllThatJtopWrites(t *testing.T) {
	for _, sc := range scenes() {
		inBubble(t, sc.name, func(t *testing.T) {
			sc.ascii = false
			fancy := sc.show(t, sc.model()).text()
			if strings.Count(themes.ASCII(fancy), "?") != strings.Count(fancy, "?") {
				t.Errorf("a glyph has no stand-in:\n%s", themes.ASCII(fancy))
			}
		})
	}
}

// mash presses bound keys at random while the model changes, and clicks and resizes too.
func (s *screen) mash(seed uint64, presses int) {
	random := rand.New(rand.NewPCG(seed, 0))
	var names []string
	for _, b := range s.root.(*app).everyBinding() {
		names = append(names, strings.Fields(b.Keys)[0])
	}
	entities := slices.Collect(s.fake.Snapshot().All())
	for i := range presses {
		switch e := entities[random.IntN(len(entities))]; random.IntN(16) {
		case 0:
			s.fake.Remove(e.Key, now())
			s.publish()
		case 1, 2:
			s.put(*e)
		case 3:
			s.send(tea.MouseClickMsg{X: random.IntN(12), Y: random.IntN(s.height), Button: tea.MouseLeft})
		case 4:
			s.resize(20+random.IntN(120), 5+random.IntN(30))
		default:
			s.keys(names[random.IntN(len(names))])
		}
		s.checkFits()
		if i%10 == 0 {
			s.checkDrawingChangesNothing()
		}
	}
}

func TestRandomUseBreaksNothing(t *testing.T) {
	for seed, build := range []func() *model.Builder{troubledModel, troubledModel, kubernetesModel, namespaceModel,
		bootstrapModel, blockedOn(needsEither)} {
		synctest.Test(t, func(t *testing.T) {
			s := show(t, build(), Options{ASCII: seed == 1})
			s.fake.log = tracebackLog()
			s.mash(uint64(seed), 600)
		})
	}
}

func TestRandomUseOfTheListOfModelsBreaksNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := showFleet(t, troubledModel(), Options{})
		s.mash(7, 900)
	})
}

func TestEachThemeAtEachDepth(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		text := show(t, troubledModel(), Options{}).text()
		drawn, distinct := map[string]bool{}, map[string]bool{}
		for _, name := range themes.Names() {
			theme, _ := themes.Get(name)
			distinct[theme.Name] = true
			for depth, tooDeep := range map[colorprofile.Profile][]string{
				colorprofile.TrueColor: nil, colorprofile.ANSI256: {"8;2;"}, colorprofile.ANSI: {"8;2;", "8;5;"},
				colorprofile.ASCII: {"[3", ";3", "[9", ";9"},
			} {
				s := showAtDepth(t, troubledModel(), Options{Theme: theme}, depth)
				content := s.content()
				drawn[content] = true
				used := func(code string) bool { return strings.Contains(content, code) }
				if s.text() != text || slices.ContainsFunc(tooDeep, used) {
					t.Errorf("%s at %v changes the text or uses colours that are not there: %q", name, depth, content)
				}
				lines := strings.Split(content, "\n")
				hasCursor := func(line string) bool { return strings.Contains(line, themes.GlyphCursor) }
				cursor := lines[slices.IndexFunc(lines, hasCursor)]
				if !strings.Contains(cursor, "7m") && !strings.Contains(cursor, "48;") {
					t.Errorf("%s at %v does not highlight the cursor: %q", name, depth, cursor)
				}
			}
		}
		if want := 3*len(distinct) + 1; len(drawn) != want {
			t.Errorf("%d different frames, want %d: all differ but those without colour", len(drawn), want)
		}
	})
}
