package model

import (
	"os/exec"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"jtop/internal/fixture"
	"jtop/internal/printable"
)

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"plain  text":                     "plain  text",
		"日本語 🚀":                           "日本語 🚀",
		"\x1b[31mred\x1b[0m":              "red",
		"a\x1b]52;c;ZXZpbA==\x07b":        "ab",
		"one\r\ntwo\tthree\n":             "one two three",
		"left\u202eright\u2066\x00\u009b": "leftright",
		"bad \xff byte":                   "bad ? byte",
		"password\x1b[1m:\ts3cr3t":        "password: [redacted]",
	} {
		if got := Clean(text); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
	if got := Clean(strings.Repeat("é", printable.MaxSize)); len(got) > printable.MaxSize || !strings.HasSuffix(got, "…") {
		t.Errorf("a long text comes out as %d bytes", len(got))
	}
}

func TestASecretAtTheCutStaysHidden(t *testing.T) {
	const url = " postgresql://admin:QQQQ@db"
	for room := range len(url) + 1 {
		got := Clean(strings.Repeat("x", printable.MaxSize-room) + url)
		if strings.Contains(got, "Q") || len(got) > printable.MaxSize || Clean(got) != got {
			t.Errorf("with room for %d bytes, it ends in %q", room, got[len(got)-len(url):])
		}
	}
}

func TestCleanLeavesNothingToActOn(t *testing.T) {
	pieces := rapid.SampledFrom(
		[]string{"\x1b", "[", "]", "P", "31m", "\a", "\\", "\n", "\u009b", "\x9b", "\u202e", "é", "a", " "},
	)
	fixture.Property(t, func(t *rapid.T) {
		got := Clean(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""))
		if !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) || strings.Contains(got, "\u202e") ||
			Clean(got) != got {
			t.Fatalf("got %q", got)
		}
	})
}

func TestMask(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"retry 9 of 10 on 10.0.0.5:17070", "retry 10 of 10 on 192.168.1.20:17070", true},
		{"request req-6f1c22aa-beef-4c1d-9a00-0b7e55", "request req-00000000-1111-4222-8333-444444", true},
		{"no route to fd42::5", "no route to fd42:1:2::a9", true},
		{"waiting for db", "waiting for mq", false},
	} {
		if same := Mask(c.a) == Mask(c.b); same != c.same {
			t.Errorf("%q and %q", Mask(c.a), Mask(c.b))
		}
	}
}

func TestQuoteSurvivesAShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		fixture.Missing(t, "needs a POSIX shell")
	}
	for _, word := range []string{"prod:admin/web", "", "a b", "it's", "$(echo x)`echo y`;*", `\"`, "~", "#"} {
		got, err := exec.CommandContext(t.Context(), "sh", "-c", "printf '[%s]' "+Quote(word)).Output()
		if err != nil || string(got) != "["+word+"]" {
			t.Errorf("%q came back as %q, %v", word, got, err)
		}
	}
}
