package table

import (
	"bytes"
	"strings"

	"jtop/internal/status/plain"
)

// line is one line of a block, less its margin.
type line struct {
	words
	number int
	marks  int // in its margin
	// section is that of the header or row that the line starts like, and None for other text.
	section Section
	header  bool
	cut     bool
	// quotes names the entity of a row that starts in the middle of a sentence.
	quotes string
	// wrapped counts the lines after this one that have been joined to it.
	wrapped int
}

func (l *line) blank() bool { return len(l.list) == 0 }

// Opens reports whether a line, less its margin, might be a header or a row that needs none.
// It is asked of every line of a log, so it is quick and errs towards yes.
func Opens(text []byte) bool {
	var first [4][]byte
	rest := text
	for len(rest) > 0 && (rest[0] <= ' ' || rest[0] == '`' || rest[0] == '-' || rest[0] == '*') {
		rest = rest[1:]
	}
	if bytes.HasPrefix(rest, []byte("<pre>")) || bytes.HasPrefix(rest, []byte("<code>")) {
		return true
	}
	for i := range first {
		size := 0
		for size < len(rest) && rest[size] > ' ' {
			size++
		}
		first[i], rest = rest[:size], rest[size+plain.Indent(rest[size:]):]
	}
	if len(first[0]) == 0 {
		return false
	}
	switch lead := first[0][0]; {
	case '0' <= lead && lead <= '9' && isMachineAgent(string(first[1])):
		return true
	case 'a' <= lead && lead <= 'z' &&
		(isWorkload(string(first[1])) || isWorkload(string(first[2])) || isWorkload(string(first[3]))):
		return true
	}
	if headerSection(string(first[0]), string(first[1]), string(first[2])) != None || endsLikeHeader(text) {
		return true
	}
	if !hasNumberByStatus(text) {
		return false
	}
	at, _ := laterStart(split(withoutMarkup(text)))
	return at > 0
}

func endsLikeHeader(text []byte) bool {
	for len(text) > 0 && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	return bytes.HasSuffix(text, []byte("Message")) || bytes.HasSuffix(text, []byte("Timestamp")) ||
		bytes.HasSuffix(text, []byte("Notes")) || bytes.HasSuffix(text, []byte(" SLA")) || bytes.HasSuffix(text, []byte(" URL"))
}

// withoutMarkup takes off the bullet and code marks that share a line with a row.
func withoutMarkup(raw []byte) string {
	text := string(plain.TrimCloser(raw))
	for _, opener := range [...]string{"<pre>", "<code>"} {
		if rest, found := strings.CutPrefix(strings.TrimLeft(text, " \t"), opener); found {
			text = rest
		}
	}
	if rest := strings.TrimLeft(text, " \t"); strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, "* ") {
		if first, _, _ := strings.Cut(strings.TrimLeft(rest[2:], "` "), " "); isUnitName(first) || isMachineID(first) {
			text = rest[2:]
		}
	}
	if rest := strings.TrimLeft(text, " \t"); strings.HasPrefix(rest, "`") {
		return strings.TrimRight(strings.TrimLeft(rest, "`"), "` \t")
	}
	return text
}

func (r *Reader) startOf(w words) (section Section, header bool) {
	first, second := w.at(0), w.at(1)
	if section := headerSection(first, second, w.at(2)); section != None {
		return section, true
	}
	if r.startsRowUnderHeader(w) {
		return r.lastHeader, false
	}
	switch {
	case isUnitName(first) && (isWorkload(second) || w.wideAt(1) && r.lastHeader == Units):
		return Units, false
	case isMachineID(first) && (isMachineAgent(second) || w.wideAt(1) && r.lastHeader == Machines):
		return Machines, false
	case isAppName(first) && (appState(w) > 0 || r.lastHeader == Apps && len(w.list) <= 3 && isWorkload(w.at(len(w.list)-1))):
		return Apps, false
	case isEndpoint(first) && isEndpoint(second) && isRelationKind(w.at(3)):
		return Relations, false
	}
	return None, false
}

// startsRowUnderHeader knows the rows that are too plain to be told from other text without their header.
func (r *Reader) startsRowUnderHeader(w words) bool {
	first, second := w.at(0), w.at(1)
	switch r.lastHeader {
	case Models:
		return isVersion(w.at(3)) && len(w.list) >= 4 || isVersion(w.at(2)) && strings.Contains(second, "/")
	case SAAS:
		return isAppName(first) && (len(w.list) <= 4 && isWorkload(second) || len(w.list) == 4 && strings.Contains(w.at(3), "/"))
	case Offers:
		return isAppName(first) && (isNumber(w.at(3)) && isAppName(second) || len(w.list) == 3 && isRole(w.at(2)))
	case Relations:
		if last := len(r.block) - 1; last >= 0 && r.block[last].section == Relations && len(r.block[last].list) == 1 {
			return false // this is that row's requirer
		}
		return isEndpoint(first) && (len(w.list) == 1 || startsWithAny(second, lowercase) && (w.wideAt(1) || isEndpoint(second)))
	case Storage:
		return isUnitName(first) && (isUnitName(second) || isStorageKind(second))
	}
	return false
}
