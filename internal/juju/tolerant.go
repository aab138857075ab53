package juju

import (
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Unreadable names an entity that was sent in a shape that jtop cannot read.
type Unreadable struct {
	Kind   Kind   // "" if not known
	ID     string // name, machine id, relation key or storage tag; "" if not known
	Reason string // names keys and types, never a value
}

func (c *Conn) logUnreadable(entities []Unreadable) {
	const most = 20
	for _, e := range entities[:min(len(entities), most)] {
		c.rpc.opts.Log.Debug("unreadable entity", "kind", e.Kind, "id", e.ID, "reason", e.Reason, "of", len(entities))
	}
}

// lenient accepts invalid UTF-8 and repeated keys, as does encoding/json, which Juju uses.
func lenient(more ...json.Options) json.Options {
	return json.JoinOptions(append(more, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))...)
}

// salvage fills in those parts of into that raw has in the right shape.
func salvage(raw []byte, into any) {
	_ = json.Unmarshal(raw, into, lenient(jsonv1.ReportErrorsWithLegacySemantics(true)))
}

// identify finds the identity of a malformed entity.
func identify(kind Kind, raw jsontext.Value) string {
	key := "name"
	switch kind {
	case KindMachine:
		key = "id"
	case KindRelation:
		key = "key"
	case KindStorage, KindFilesystem, KindVolume:
		key = string(kind) + "-tag"
	}
	var members map[string]jsontext.Value
	var id string
	salvage(raw, &members)
	salvage(members[key], &id)
	return id
}

// shapeError is well-formed JSON of the wrong shape.
type shapeError string

func (e shapeError) Error() string { return string(e) }

// describeJSONError says where decoding failed. The library's own text can quote a value.
func describeJSONError(err error) string {
	if shape, ok := errors.AsType[shapeError](err); ok {
		return string(shape)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return "JSON ends early"
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Sprintf("invalid JSON at byte %d", syntax.ByteOffset)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		if semantic.JSONPointer == "" {
			return "unexpected " + jsonType(semantic.JSONKind)
		}
		return fmt.Sprintf("unexpected %s at %.200q", jsonType(semantic.JSONKind), semantic.JSONPointer)
	}
	return "invalid JSON"
}

func jsonType(kind jsontext.Kind) string {
	switch kind {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case '0':
		return "number"
	case 't', 'f':
		return "boolean"
	case 'n':
		return "null"
	}
	return "value"
}

func expect(dec *jsontext.Decoder, want jsontext.Kind) error {
	token, err := dec.ReadToken()
	if err == nil && token.Kind() != want {
		return shapeError(fmt.Sprintf("%s in place of an %s", jsonType(token.Kind()), jsonType(want)))
	}
	return err
}

// eachElement visits the elements of an array or of null. raw is valid during the visit only.
func eachElement(dec *jsontext.Decoder, visit func(raw jsontext.Value)) error {
	if dec.PeekKind() == 'n' {
		return dec.SkipValue()
	}
	if err := expect(dec, '['); err != nil {
		return err
	}
	for dec.PeekKind() != ']' {
		raw, err := dec.ReadValue()
		if err != nil {
			return err
		}
		visit(raw)
	}
	return expect(dec, ']')
}
