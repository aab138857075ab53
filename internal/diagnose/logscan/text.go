package logscan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// collapseSpace makes one space of any run of blanks, so that padding and its loss read alike.
func collapseSpace(text string) string {
	if isSingleSpacedASCII(text) {
		return strings.TrimSuffix(text, " ")
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b'
	}), " ")
}

func isSingleSpacedASCII(text string) bool {
	for i := range len(text) {
		if c := text[i]; c > ' ' && c < utf8.RuneSelf {
			continue
		}
		if text[i] != ' ' || strings.HasPrefix(text[i:], "  ") {
			return false
		}
	}
	return true
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func trimDigits(text string) string {
	for text != "" && isDigit(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func hasDigit(text string) bool {
	for i := range len(text) {
		if isDigit(text[i]) {
			return true
		}
	}
	return false
}

func startsUpper(text string) bool { return text != "" && 'A' <= text[0] && text[0] <= 'Z' }

func startsLower(text string) bool { return text != "" && 'a' <= text[0] && text[0] <= 'z' }

func startsLetter(text string) bool { return startsLower(text) || startsUpper(text) }

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// sameButForNumbers is true of "retry 9 of 10" and "retry 10 of 10".
func sameButForNumbers(a, b string) bool {
	const enough = 2 * maxEvidenceBytes
	a, b = a[:min(len(a), enough)], b[:min(len(b), enough)]
	for a != b {
		a, b = strings.TrimLeft(a, "0123456789"), strings.TrimLeft(b, "0123456789")
		same := 0
		for same < min(len(a), len(b)) && a[same] == b[same] && !isDigit(a[same]) {
			same++
		}
		if same == 0 {
			return a == b
		}
		a, b = a[same:], b[same:]
	}
	return true
}
