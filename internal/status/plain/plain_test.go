package plain

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"
)

func cleaned(t *testing.T, r io.Reader) string {
	t.Helper()
	clean, err := NewReader(r)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(clean)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTextIsCleaned(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\r\nb\r\n":                            "a\nb\n",
		"10%\r100%\n\rdone":                       "10% 100%\ndone",
		"a\rb\r\rc":                               "a\nb\n\nc",
		"\x1b[38;5;1mred\x1b(B\x1b[m\n":           "red\n",
		"\x1b[1ma\tb é\x1b[m\n":                   "a\tb é\n",
		"\x1b]0;title\aa \x1b]8;;url\x1b\\link\n": "a link\n",
		"\x1b]0;never ends\nnext\x1b[3\nlast\x1b": "\nnext\nlast",
		"\ufeffa\u00a0b\u202fc\u200b é ✓":         "a b c é ✓",
		"caf\xe9 ok":                              "caf\ufffd ok",
	} {
		if got := cleaned(t, iotest.OneByteReader(strings.NewReader(text))); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestEveryKindOfSpaceBecomesTheOrdinaryOne(t *testing.T) {
	for r := range rune(unicode.MaxRune) {
		if !unicode.Is(unicode.Zs, r) {
			continue
		}
		if got := cleaned(t, strings.NewReader("a"+string(r)+"b")); got != "a b" {
			t.Errorf("%U gave %q", r, got)
		}
	}
}

func TestNothingIsSplitBetweenChunks(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"\x1b[32mok\x1b[0m", "ok"}, {"😀\u00a0✓", "😀 ✓"}, {"a\r\nb", "a\nb"},
	} {
		for before := range len(c.text) {
			start := "first\n" + strings.Repeat("x", chunkSize-before)
			if got := cleaned(t, strings.NewReader(start+c.text)); got != start+c.want {
				t.Errorf("%q, %d bytes before the end of a chunk, gave %q", c.text, before, got[len(start):])
			}
		}
	}
}

func TestWhiteSpaceAloneIsEmpty(t *testing.T) {
	for _, text := range []string{"", " \r\n", "\x1b[0m\u00a0\n"} {
		if _, err := NewReader(strings.NewReader(text)); !errors.Is(err, ErrEmpty) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("plain text, long enough\r\n\x1b[1mbold\x1b]0;t\x1b\\ \xe2\x9c\x93\xe2\x9c\n\r")
	f.Fuzz(func(t *testing.T, text string) {
		text = "first\n" + text
		whole := cleaned(t, strings.NewReader(text))
		if !utf8.ValidString(whole) || strings.ContainsAny(whole, "\r\x1b") {
			t.Errorf("got %q", whole)
		}
		if strings.Count(whole, "\n") != strings.Count(text, "\n") {
			t.Errorf("the lines of %q have other numbers", whole)
		}
		if bytewise := cleaned(t, iotest.OneByteReader(strings.NewReader(text))); bytewise != whole {
			t.Errorf("got %q at once, but %q a byte at a time", whole, bytewise)
		}
	})
}
