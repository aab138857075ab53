package logscan

import (
	"strings"

	"jtop/model"
)

const maxEvidenceBytes = 1 << 10

// excerpt is a line as it is shown: clean, redacted and short.
func excerpt(text string) string {
	text = model.Clean(text)
	if len(text) > maxEvidenceBytes {
		return strings.ToValidUTF8(text[:maxEvidenceBytes], "") + "…"
	}
	return text
}
