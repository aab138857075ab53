package document

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"jtop/internal/status/plain"
)

const (
	// maxPiece is how much YAML is parsed at once. The library's tree takes tens of times the size of its text.
	maxPiece = 4 << 20
	// maxAliased bounds the text that aliases may add. Juju writes none.
	maxAliased = 4 << 20
)

var errAliases = fmt.Errorf("its aliases expand to more than %d MiB", maxAliased>>20)

// FromYAML reads one YAML mapping, indented in any way. firstLine is its line number, for errors.
func FromYAML(text []byte, firstLine int) (*Document, error) {
	converter := yamlConverter{json: []byte("{"), line: firstLine}
	if err := converter.members(expandTabs(text), 1); err != nil {
		if tabbed := tabAmongSpaces(text); tabbed > 0 {
			return nil, fmt.Errorf("%w, and line %d is indented with a tab where others have spaces", err, firstLine+tabbed-1)
		}
		return nil, err
	}
	doc, err := FromJSON(append(converter.json, '}'))
	if err != nil {
		return nil, err
	}
	hasNoClock := slices.ContainsFunc([]string{"2.0.", "2.1.", "2.2.", "2.3."}, func(old string) bool {
		return strings.HasPrefix(doc.Model.Version, old)
	})
	doc.EndsEarly = doc.Clock == "" && doc.ControllerTimestamp.IsZero() && !hasNoClock
	doc.Truncated = doc.EndsEarly && stopsInEntry(text)
	return doc, nil
}

// stopsInEntry reports whether YAML ends with a key that has no value, or without the line end that juju status always
// writes. A status written by hand may lack that too, so it counts only beside keys that people do not type.
func stopsInEntry(text []byte) bool {
	trimmed := bytes.TrimSpace(text)
	lastLine := bytes.TrimSpace(trimmed[bytes.LastIndexByte(trimmed, '\n')+1:])
	if bytes.HasSuffix(lastLine, []byte(":")) && !bytes.ContainsAny(lastLine, " #") {
		return true
	}
	fromJuju := containsAny(text, " sla: ", " modification-status:", " charm-origin: ")
	return fromJuju && !bytes.HasSuffix(text, []byte("\n"))
}

// yamlConverter rewrites YAML as JSON in which every scalar is a string, so that "22.10" stays as written.
// Decoding straight into structs would need the library's tree of the whole text, and time that grows with the square
// of the number of machines.
type yamlConverter struct {
	json    []byte
	line    int // of the first text that is not yet converted
	aliased int
}

// members converts the entries of a block mapping, a piece at a time.
func (c *yamlConverter) members(text []byte, depth int) error {
	for len(text) > 0 {
		size := pieceSize(text)
		var err error
		if size > maxPiece {
			err = c.largeEntry(text[:size], depth)
		} else {
			err = c.piece(text[:size], depth)
		}
		if err != nil {
			return err
		}
		text = text[size:]
	}
	return nil
}

// pieceSize measures as many whole entries as fit in maxPiece, or the first if even that does not.
func pieceSize(text []byte) int {
	size := firstEntrySize(text)
	for size < min(len(text), maxPiece) {
		next := size + firstEntrySize(text[size:])
		if next > maxPiece {
			break
		}
		size = next
	}
	return size
}

// firstEntrySize measures a key's line and the lines that belong to it.
func firstEntrySize(text []byte) int {
	size, keyIndent := 0, -1
	for line := range bytes.Lines(text) {
		indent := plain.Indent(line)
		switch {
		case indent == len(line) || strings.IndexByte("\n#-", line[indent]) >= 0: // blank, a comment or a list item
		case keyIndent < 0:
			keyIndent = indent
		case indent <= keyIndent:
			return size
		}
		size += len(line)
	}
	return size
}

func (c *yamlConverter) largeEntry(text []byte, depth int) error {
	if depth > MaxDepth {
		return ErrTooDeep
	}
	keyLine, rest, _ := bytes.Cut(text, []byte("\n"))
	key, opensBlock := bytes.CutSuffix(bytes.TrimSpace(keyLine), []byte(":"))
	if !opensBlock {
		return fmt.Errorf("the value at line %d is larger than %d MiB", c.line, maxPiece>>20)
	}
	c.line++
	c.key(string(bytes.Trim(key, `"'`)))
	c.json = append(c.json, '{')
	err := c.members(rest, depth+1)
	c.json = append(c.json, '}')
	return err
}

func (c *yamlConverter) piece(text []byte, depth int) error {
	var root yaml.Node
	if err := yaml.Unmarshal(text, &root); err != nil {
		return c.describe(err)
	}
	if len(root.Content) != 1 || root.Content[0].Kind != yaml.MappingNode {
		return fmt.Errorf("line %d does not start a mapping", c.line)
	}
	c.line += bytes.Count(text, []byte("\n"))
	return c.entries(root.Content[0], depth, false)
}

// describe keeps only the line number of the library's error, whose text can quote a value.
func (c *yamlConverter) describe(err error) error {
	message := err.Error()
	if strings.Contains(message, "exceeded max depth") {
		return ErrTooDeep
	}
	var line int
	if _, err := fmt.Sscanf(message, "yaml: line %d:", &line); err != nil {
		return errors.New("it is truncated or malformed")
	}
	return fmt.Errorf("it is truncated or malformed near line %d", c.line+line-1)
}

func (c *yamlConverter) entries(mapping *yaml.Node, depth int, inAlias bool) error {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if inAlias {
			c.aliased += len(pair[0].Value)
		}
		c.key(pair[0].Value)
		if err := c.value(pair[1], depth+1, inAlias); err != nil {
			return err
		}
	}
	return nil
}

func (c *yamlConverter) value(node *yaml.Node, depth int, inAlias bool) (err error) {
	if inAlias {
		c.aliased += len(node.Value) + len(`"",`)
	}
	switch {
	case depth > MaxDepth:
		return ErrTooDeep
	case c.aliased > maxAliased:
		return errAliases
	case node.Kind == yaml.AliasNode:
		return c.value(node.Alias, depth+1, true)
	case node.Kind == yaml.MappingNode:
		c.json = append(c.json, '{')
		err = c.entries(node, depth, inAlias)
		c.json = append(c.json, '}')
	case node.Kind == yaml.SequenceNode:
		c.json = append(c.json, '[')
		for i := 0; i < len(node.Content) && err == nil; i++ {
			c.separate()
			err = c.value(node.Content[i], depth+1, inAlias)
		}
		c.json = append(c.json, ']')
	case node.Tag == "!!null":
		c.json = append(c.json, "null"...)
	default:
		c.quote(node.Value)
	}
	return err
}

func (c *yamlConverter) key(name string) {
	c.separate()
	c.quote(name)
	c.json = append(c.json, ':')
}

func (c *yamlConverter) separate() {
	if last := c.json[len(c.json)-1]; last != '{' && last != '[' {
		c.json = append(c.json, ',')
	}
}

func (c *yamlConverter) quote(text string) {
	c.json, _ = jsontext.AppendQuote(c.json, text) // the only error reports invalid UTF-8, which it has replaced
}
