package status

import (
	"regexp"
	"strings"
	"testing"
)

func TestATimeThatCannotBeReadGetsANote(t *testing.T) {
	since := regexp.MustCompile(`\d\d [A-Z][a-z]{2} 20\d\d \d\d:\d\d:\d\d(Z|\+\d\d:\d\d)`)
	clock := regexp.MustCompile(`(timestamp"?: ?['"]?|unsupported +)\d\d:\d\d:\d\d(Z|\+\d\d:\d\d)`)
	for _, c := range []struct {
		file       string
		pattern    *regexp.Regexp
		with, want string
	}{
		{"shop.json", since, "1/2/26 10:00", `times could not be read, such as "1/2/26 10:00"`},
		{"shop.yaml", since, "1/2/26 10:00", `times could not be read, such as "1/2/26 10:00"`},
		{"shop.json", clock, "${1}noon", `the timestamp "noon" could not be read`},
		{"shop.yaml", clock, "${1}25:61:00Z", `the timestamp "25:61:00Z" could not be read`},
		{"shop.txt", clock, "${1}xx:xx:xx", `the timestamp "xx:xx:xx" could not be read`},
		{"shop.txt", clock, "${1}25:61:00Z", `the timestamp "25:61:00Z" could not be read`},
		// These are times, or what Juju writes for none.
		{"shop.json", since, "01 Jan 0001 00:00:00Z", ""},
		{"shop.json", since, "1970-01-01 00:00:00Z", ""},
		{"shop.json", since, "", ""},
		{"shop.txt", clock, "${1}10:14:02", ""},
	} {
		clean := load(t, c.file)
		text := c.pattern.ReplaceAllString(clean, c.with)
		if text == clean {
			t.Fatalf("%s has no %s", c.file, c.pattern)
		}
		s := mustRead(t, text)
		notes := strings.Join(s.Notes, "\n")
		if !strings.Contains(notes, c.want) || len(s.Notes) != min(1, len(c.want)) {
			t.Errorf("%s with %q: notes are %q, want %q", c.file, c.with, notes, c.want)
		}
		if got, want := brief(s), brief(mustRead(t, clean)); got != want {
			t.Errorf("%s with %q: got\n%s\nwant\n%s", c.file, c.with, got, want)
		}
	}
}

func TestASavedReplyNotesATimeThatCannotBeRead(t *testing.T) {
	reply := load(t, "shop.reply.json")
	s := mustRead(t, strings.Replace(reply, "2026-01-01T11:00:00+01:00", "soon", 1))
	if len(s.Notes) != len(mustRead(t, reply).Notes)+1 || !strings.HasPrefix(s.Notes[len(s.Notes)-1], "a time could not") {
		t.Errorf("notes are %q", s.Notes)
	}
}
