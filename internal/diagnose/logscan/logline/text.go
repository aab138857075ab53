package logline

import (
	"slices"
	"strings"
)

// Collapse makes one space of any run of them in a parsed line, so that padding and its loss read alike.
func Collapse(text string) string {
	text = trimSpaces(text)
	if !strings.Contains(text, "  ") {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// ContainsAny reports whether a text holds one of the parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// HasPrefixFold is strings.HasPrefix in either case.
func HasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// SameButForNumbers is true of "retry 9 of 10" and "retry 10 of 10".
func SameButForNumbers(a, b string) bool {
	const enough = 2 * MaxQuoteBytes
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

// SameRecord is SameButForNumbers for two texts that start at their level. An agent's own file has the position in
// Juju's source after the module, and a debug-log does not.
func SameRecord(a, b string) bool { return SameButForNumbers(withoutPosition(a), withoutPosition(b)) }

func withoutPosition(text string) string {
	_, rest, _ := strings.Cut(text, " ")
	_, rest, _ = strings.Cut(rest, " ")
	if word, message, _ := strings.Cut(rest, " "); isPosition(word) {
		return text[:len(text)-len(rest)] + message
	}
	return text
}

func trimSpaces(text string) string {
	for text != "" && text[0] == ' ' {
		text = text[1:]
	}
	return text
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

// StartsUpper reports whether text begins with one of A to Z.
func StartsUpper(text string) bool { return text != "" && 'A' <= text[0] && text[0] <= 'Z' }

// StartsLower reports whether text begins with one of a to z.
func StartsLower(text string) bool { return text != "" && 'a' <= text[0] && text[0] <= 'z' }
