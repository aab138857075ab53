package status

import (
	"bytes"
	"compress/gzip"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

const (
	proseBefore = "We deployed 3 units and 2 started at once.\nmysql/0 is blocked and has been idle since noon.\n" +
		"The model: it was fine yesterday.\n\n"
	proseAfter = "\n4 down means trouble, I think. Unit web/0 active again later.\n" +
		"Machine State is what I would check next.\n"
)

// mangling is something that happens to a status on its way to jtop.
type mangling struct {
	name  string
	apply func(string) string
	// tablesOnly is set where the mangling destroys YAML.
	tablesOnly bool
}

func manglings() []mangling {
	replace := func(pattern, with string) func(string) string {
		re := regexp.MustCompile(pattern)
		return func(text string) string { return re.ReplaceAllString(text, with) }
	}
	prefix := func(with string) func(string) string { return replace(`(?m)^(.*\n)`, with+"$1") }
	around := func(before, after string) func(string) string {
		return func(text string) string { return before + text + after }
	}
	crlf, collapse := replace(`\n`, "\r\n"), replace(`(?m)^ +| +$|( ) +`, "$1")
	return []mangling{
		{name: "CRLF", apply: crlf},
		{name: "CR", apply: replace(`\n`, "\r")},
		{name: "BOM", apply: around("\ufeff", "")},
		{name: "UTF-16", apply: func(text string) string { return utf16(crlf(text), unicode.LittleEndian, unicode.UseBOM) }},
		{name: "UTF-16 BE", apply: func(text string) string { return utf16(text, unicode.BigEndian, unicode.UseBOM) }},
		{name: "gzip", apply: gzipped},
		{name: "colour", apply: replace(`\b(active|idle|started|Unit|blocked)\b`, "\x1b[1;32m$1\x1b[0m")},
		{name: "non-breaking spaces", apply: replace(` `, "\u00a0")},
		{name: "a stray byte in the prose", apply: around("Voil\xe0:\n\n", "")},
		{name: "no final newline", apply: strings.TrimSpace},
		{name: "trimmed", apply: replace(`(?m) +$`, "")},
		{name: "indented", apply: prefix("    ")},
		{name: "indented by a tab", apply: prefix("\t")},
		{name: "tabs for indentation", apply: replace(`(?m)^ {8}`, "\t")},
		{name: "fenced", apply: around("```yaml\n", "```\n")},
		{name: "quoted", apply: prefix("> ")},
		{name: "quoted twice", apply: prefix(">> ")},
		{name: "prompt", apply: around("ubuntu@bastion:~$ juju status\n", "ubuntu@bastion:~$ \n")},
		{name: "watch", apply: around("Every 2.0s: juju status     bastion: Thu Jan  1 10:14:02 2026\n\n", "")},
		{name: "notices", apply: around("WARNING cannot read the cache\n", "Model \"admin/x\" is empty.\n")},
		{name: "prose", apply: around(proseBefore, proseAfter)},
		{name: "GitHub Actions", apply: prefix("2026-01-01T10:14:02.1234567Z ")},
		{name: "GitHub Actions download", apply: prefix("test (3.6)\tRun the tests\t2026-01-01T10:14:02.1234567Z ")},
		{name: "Jenkins", apply: prefix("[2026-01-01T10:14:02.123Z] ")},
		{name: "Zuul", apply: prefix("2026-01-01 10:14:02.123456 | ")},
		{name: "GitLab", apply: prefix("2026-01-01T10:14:02.123456Z 01O ")},
		{name: "double-spaced", apply: replace(`\n`, "\n\n")},
		{name: "twice", apply: func(text string) string { return text + text }},
		{name: "logger on every line", apply: prefix("Jan 01 10:14:02 bastion deploy[77]: ")},
		{name: "logger on the first line", apply: around("INFO     plugin.py:790 Juju status: ", "")},
		{name: "jubilant", apply: around("INFO     jubilant:_juju.py:12 ", "")},
		{name: "Python's default logger", apply: around("INFO:root:", "")},
		{name: "Python's default logger on every line", apply: prefix("INFO:root:")},
		{name: "pytest", apply: prefix("E       ")},
		{name: "pytest's assertion", apply: func(text string) string {
			return "E   AssertionError: not ready: " + prefix("E   ")(text)[4:]
		}},
		{name: "syslog date", apply: prefix("Jan  2 10:11:12 ")},
		{name: "Compose", apply: prefix("tests-1  | ")},
		{name: "Zuul with a host", apply: prefix("2026-01-01 10:14:02.123456 | focal-medium | ")},
		{name: "logger under a CI stamp", apply: func(text string) string {
			return prefix("2026-01-01T10:14:02.1234567Z ")("INFO a:b.py:1 " + text)
		}},
		{name: "fence on the same lines", apply: func(text string) string { return "```" + strings.TrimSpace(text) + "```" }},
		{name: "HTML", apply: func(text string) string { return "<pre><code>" + strings.TrimSpace(text) + "</code></pre>" }},
		{name: "introduced", apply: func(text string) string { return "Here is the model:\n\n" + prefix("    ")(text) }},
		{name: "indentation lost", apply: replace(`(?m)^ +`, ""), tablesOnly: true},
		{name: "no blank lines", apply: replace(`\n\n`, "\n"), tablesOnly: true},
		{name: "cuts", apply: replace(`\n\n`, "\n[...]\n"), tablesOnly: true},
		{name: "tabs", apply: replace(`  +`, "\t"), tablesOnly: true},
		{name: "collapsed", apply: collapse, tablesOnly: true},
		{name: "collapsed, in prose", apply: func(text string) string {
			return proseBefore + collapse(text) + proseAfter
		}, tablesOnly: true},
		{name: "wrapped at column 80", apply: func(text string) string { return fold(text, 80) }, tablesOnly: true},
		{name: "wrapped at column 100", apply: func(text string) string { return fold(text, 100) }, tablesOnly: true},
		{name: "wrapped at column 87", apply: func(text string) string { return fold(text, 87) }, tablesOnly: true},
		{name: "wrapped between words", apply: func(text string) string { return wrapWords(text, 78) }, tablesOnly: true},
		{name: "collapsed and wrapped", apply: func(text string) string {
			return wrapWords(collapse(text), 72)
		}, tablesOnly: true},
	}
}

func utf16(text string, order unicode.Endianness, bom unicode.BOMPolicy) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
	return encoded
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

// fold breaks lines as a terminal does.
func fold(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		for ; len(line) > width+1; line = line[width:] {
			out.WriteString(line[:width] + "\n")
		}
		out.WriteString(line)
	}
	return out.String()
}

// wrapWords breaks lines as a mail program does.
func wrapWords(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \n")
		for len(line) > width {
			at := strings.LastIndexByte(line[:width+1], ' ')
			out.WriteString(strings.TrimRight(line[:at], " ") + "\n")
			line = strings.TrimLeft(line[at:], " ")
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}
