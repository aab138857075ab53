package sim

import (
	"encoding/json"
	"strconv"
	"time"
)

// encoder writes JSON objects straight from the model's state. Reflection would make a large
// FullStatus cost the simulator more than it costs the client being measured.
type encoder struct {
	buf     []byte
	version Version
}

func (e *encoder) comma() {
	if len(e.buf) == 0 {
		return
	}
	switch e.buf[len(e.buf)-1] {
	case '{', '[', ':':
	default:
		e.buf = append(e.buf, ',')
	}
}

// raw adds members or items that are JSON already.
func (e *encoder) raw(fragment string) *encoder {
	e.comma()
	e.buf = append(e.buf, fragment...)
	return e
}

func (e *encoder) begin(bracket byte) *encoder {
	e.comma()
	e.buf = append(e.buf, bracket)
	return e
}

func (e *encoder) end() *encoder {
	e.buf = append(e.buf, '}')
	return e
}

func (e *encoder) endList() *encoder {
	e.buf = append(e.buf, ']')
	return e
}

func (e *encoder) item(s string) *encoder {
	e.comma()
	for i := range len(s) {
		if needsEscaping(s[i]) {
			e.buf = append(e.buf, must(json.Marshal(s))...)
			return e
		}
	}
	e.buf = append(e.buf, '"')
	e.buf = append(e.buf, s...)
	e.buf = append(e.buf, '"')
	return e
}

func needsEscaping(c byte) bool {
	printable := c >= ' ' && c <= '~'
	return !printable || c == '"' || c == '\\'
}

func (e *encoder) key(key string) *encoder {
	e.item(key)
	e.buf = append(e.buf, ':')
	return e
}

func (e *encoder) object(key string) *encoder { return e.key(key).begin('{') }

func (e *encoder) list(key string) *encoder { return e.key(key).begin('[') }

func (e *encoder) text(key, value string) *encoder { return e.key(key).item(value) }

func (e *encoder) optional(key, value string) *encoder {
	if value == "" {
		return e
	}
	return e.text(key, value)
}

func (e *encoder) flag(key string, value bool) *encoder {
	return e.key(key).raw(strconv.FormatBool(value))
}

func (e *encoder) number(key string, value int) *encoder { return e.key(key).raw(strconv.Itoa(value)) }

func (e *encoder) time(key string, t time.Time) *encoder {
	if t.IsZero() {
		return e.key(key).raw("null")
	}
	e.key(key)
	e.buf = append(e.buf, '"')
	e.buf = t.AppendFormat(e.buf, time.RFC3339Nano)
	e.buf = append(e.buf, '"')
	return e
}

func (e *encoder) value(key string, value any) *encoder {
	e.key(key)
	e.buf = append(e.buf, must(json.Marshal(value))...)
	return e
}
