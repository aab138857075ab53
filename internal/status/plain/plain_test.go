package plain

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func scrubbed(t *testing.T, r io.Reader) string {
	t.Helper()
	text, err := io.ReadAll(newScrubber(r, false))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestDecode(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\r\nb\r\n":                            "a\nb\n",
		"10%\r100%\n\rdone":                       "10% 100%\ndone",
		"a\rb\r\rc":                               "a\nb\n\nc",
		"\x1b[38;5;1mred\x1b(B\x1b[m\n":           "red\n",
		"\x1b]0;title\aa \x1b]8;;url\x1b\\link\n": "a link\n",
		"\x1b]0;never ends\nnext\x1b[3\nlast\x1b": "0;never ends\nnext3\nlast",
		"\ufeffa\u00a0b\u202fc\u200b é ✓":         "a b c é ✓",
		"caf\xe9 \x93x\x94":                       "café “x”",
		"\xff\xfea\x00\x13\x27\n\x00":             "a✓\n",
		"\xff\xfe\x00\x00a\x00\x00\x00":           "a",
		"o\x00k\x00":                              "ok",
	} {
		decoded, err := Decode(iotest.OneByteReader(strings.NewReader(text)))
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		if got, _ := io.ReadAll(decoded); string(got) != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func FuzzScrub(f *testing.F) {
	f.Add("plain text, long enough\r\n\x1b[1mbold\x1b]0;t\x1b\\ \xe2\x9c\x93\xe2\x9c\n\r")
	f.Fuzz(func(t *testing.T, text string) {
		whole := scrubbed(t, strings.NewReader(text))
		if !utf8.ValidString(whole) || strings.ContainsAny(whole, "\r\x1b") || strings.Count(whole, "\n") != strings.Count(text, "\n") {
			t.Errorf("got %q", whole)
		}
		if bytewise := scrubbed(t, iotest.OneByteReader(strings.NewReader(text))); bytewise != whole {
			t.Errorf("got %q at once, but %q a byte at a time", whole, bytewise)
		}
	})
}

func TestMargin(t *testing.T) {
	for line, want := range map[string]string{
		"> >   db/0":                        "   db/0",
		"2026-01-01 10:14:02,123 0 started": " 0 started",
		"[10:14:02] > x":                    " x",
		"  0/lxd/1 down":                    "  0/lxd/1 down",
		"10 started 2001:db8::1":            "10 started 2001:db8::1",
		"0\tstarted\t10:14:02":              "0\tstarted\t10:14:02",
	} {
		if size, _ := Margin([]byte(line), AnyMarks); line[size:] != want {
			t.Errorf("%q left %q, want %q", line, line[size:], want)
		}
	}
}
