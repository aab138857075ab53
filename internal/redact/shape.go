package redact

import "strings"

// shapeRules find the tokens and keys that can be told by how they are written.
func shapeRules() []rule {
	return []rule{
		{[]string{"eyj"}, findJWT},
		{[]string{"hvs.", "hvb.", "hvr."}, groupOf(`(hv[sbr]\.[\w-]{16,})`)},
		{[]string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, groupOf(`((?:gh\w|github_pat)_\w{20,})`)},
		{[]string{"akia", "asia"}, groupOf(`(A[KS]IA[A-Z0-9]{16})\b`)},
		{[]string{"aq"}, groupOf(`(AQ[A-Za-z0-9+/]{36}==)`)}, // Ceph's keys
		{[]string{"private key-----"}, findPrivateKey},
		// This is how a PEM block begins once it is base64 again, as in a kubeconfig or a charm's option.
		{[]string{"ls0tls1crudjtib"}, findEncodedPEM},
	}
}

var (
	jwtStart = anchored(`eyJ[\w-]{8,}\.[\w.-]`)
	// keyBody matches a full line of a PEM block.
	keyBody = whole(`[A-Za-z0-9+/]{64}|[A-Za-z0-9+/]{70}`)
)

func findJWT(line string, trigger span) span {
	if !startsWord(line, trigger.start) || !jwtStart.matches(line[trigger.start:]) {
		return span{}
	}
	return runOf(line, trigger.start, "-_.")
}

func findEncodedPEM(line string, trigger span) span { return runOf(line, trigger.start, "+/=") }

// runOf is the letters, digits and other characters from line[start] on. Unlike a pattern's match, it may be long.
func runOf(line string, start int, others string) span {
	end := start
	for end < len(line) && (isAlphanumeric(line[end]) || strings.IndexByte(others, line[end]) >= 0) {
		end++
	}
	return span{start, end}
}

// findPrivateKey finds what stands between a PEM block's first line and its last, or the end of the text.
func findPrivateKey(line string, trigger span) span {
	const longestLabel = len("-----BEGIN ENCRYPTED ")
	if !strings.Contains(line[max(0, trigger.start-longestLabel):trigger.start], "BEGIN ") {
		return span{}
	}
	body, _, _ := strings.Cut(line[trigger.end:], "-----END")
	return span{trigger.end, trigger.end + len(body)}
}

// keyLine finds a line that is all base64, since a log gives the lines of a private key one at a time.
// Hexadecimal ids are as long, but do not mix upper and lower case.
func keyLine(line string) span {
	const pemWidth, sshWidth = 64, 70
	text := strings.TrimSpace(line)
	if len(text) != pemWidth && len(text) != sshWidth {
		return span{}
	}
	mixed := strings.ToLower(text) != text && strings.ToUpper(text) != text
	if !mixed || !keyBody.matches(text) {
		return span{}
	}
	start := strings.Index(line, text)
	return span{start, start + len(text)}
}
