package logscan

import (
	"regexp"
	"strings"
	"sync"

	"jtop/model"
)

const maxEvidenceBytes = 1 << 10

// secrets each capture what stands before a secret, and match the secret after it.
var secrets = sync.OnceValue(func() []*regexp.Regexp {
	const (
		name  = `(?:passw(?:or)?d|passphrase|pwd|secret|token|macaroons?|oauth|signature|credential|(?:api|access|secret|private|client|unseal|auth)[_-]?key(?:[_-]?(?:id|data))?)`
		value = `(?:\\*"[^"]*"?|'[^']*'?|[^\s,;&"']+)`
	)
	return []*regexp.Regexp{
		regexp.MustCompile(`(://)[^/\s"]+(@)`),
		regexp.MustCompile(`(?i)(authorization\\*["']?[:=] ?["']?(?:bearer|basic|oauth|token) |\bbearer )[\w.~+/=-]{8,}`),
		regexp.MustCompile(`(?i)(` + name + `(?:=|\\*["'] ?[:=] ?)|[?&]sig=|--[\w-]*` + name + `(?: |["'], ))` + value),
		regexp.MustCompile(`(?i)(passw(?:or)?d: |[\w][_-]` + name + `: )` + value),
		// Errors chain with colons, as in "fetch oauth token: unexpected status", so here the value must look like a secret.
		regexp.MustCompile(`(?i)(` + name + `: )["']?[a-z._-]*[0-9+/=][\w.~+/=-]{5,}["']?`),
		regexp.MustCompile(`()(?:\beyJ[\w-]{8,}\.[\w.-]+|\bhv[sb]\.[\w-]{16,}|\bgh[pousr]_\w{20,}|\bA[KS]IA[A-Z0-9]{16}\b|-----BEGIN [A-Z ]*PRIVATE KEY-----.*)`),
	}
})

// printable removes control characters and secrets.
func printable(text string) string {
	text = model.Clean(text)
	for _, secret := range secrets() {
		text = secret.ReplaceAllString(text, "${1}[redacted]${2}")
	}
	return text
}

func excerpt(text string) string {
	if text = printable(text); len(text) > maxEvidenceBytes {
		return strings.ToValidUTF8(text[:maxEvidenceBytes], "") + "…"
	}
	return text
}
