package document

import (
	"cmp"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/juju"
)

// since is when a status was set. It is zero where that is not known.
type since juju.Time

// BadTimes counts the times in a document that could not be read. First is the text of the first, where known.
type BadTimes struct {
	Count int
	First string
}

// decodeSince reads a time as the juju command prints it, with or without --utc, or as a YAML tool rewrites it.
func (b *BadTimes) decodeSince(dec *jsontext.Decoder, s *since) error {
	var text scalar
	if err := text.UnmarshalJSONFrom(dec); err != nil || text == "" {
		return err
	}
	for _, layout := range [...]string{"02 Jan 2006 15:04:05Z07:00", "2006-01-02 15:04:05Z07:00", time.RFC3339} {
		parsed, err := time.Parse(layout, string(text))
		if err != nil {
			continue
		}
		if parsed.UTC().Year() > 1970 { // Juju writes year 1 or 1970 for no time
			s.Time = parsed.UTC()
		}
		return nil
	}
	b.Count++
	b.First = cmp.Or(b.First, string(text))
	return nil
}
