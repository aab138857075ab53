package juju

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// DecodeFullStatus reads the body of a FullStatus reply.
func DecodeFullStatus(body []byte) (*FullStatus, error) {
	status, err := decodeFullStatus(func(into any, opts json.Options) error {
		return json.Unmarshal(body, into, opts)
	})
	if err != nil {
		return nil, fmt.Errorf("not a FullStatus reply: %s", describeJSONError(err))
	}
	return status, nil
}

// decodeFullStatus reads a well-formed reply in one pass. Only if that fails does it pay for a
// second, which takes each entity by itself.
func decodeFullStatus(unmarshal func(into any, opts json.Options) error) (*FullStatus, error) {
	status := new(FullStatus)
	err := unmarshal(status, lenient())
	_, wrongShape := errors.AsType[*json.SemanticError](err)
	hasNull := err == nil && status.hasNull()
	if wrongShape || hasNull {
		var d lenientDecoder
		status = new(FullStatus)
		err = unmarshal(status, d.options())
		status.Unreadable = d.unreadable
	}
	if err != nil {
		return nil, err
	}
	// Taking {} for an empty model would announce that everything is gone.
	if status.Model.Name == "" && status.Machines == nil && status.Applications == nil {
		return nil, shapeError("no model, machines or applications")
	}
	return status, nil
}

func (s *FullStatus) hasNull() bool {
	found := []bool{
		hasNullMachine(s.Machines),
		hasNullValue(s.Applications, func(a *Application) bool { return hasNullUnit(a.Units) }),
		hasNullValue(s.RemoteApplications, nil),
		hasNullValue(s.Offers, nil),
		slices.Contains(s.Relations, nil),
		slices.Contains(s.Storage, nil),
		slices.Contains(s.Filesystems, nil),
		slices.Contains(s.Volumes, nil),
	}
	return slices.Contains(found, true)
}

func hasNullMachine(machines map[string]*Machine) bool {
	return hasNullValue(machines, func(m *Machine) bool { return hasNullMachine(m.Containers) })
}

func hasNullUnit(units map[string]*Unit) bool {
	return hasNullValue(units, func(u *Unit) bool { return hasNullUnit(u.Subordinates) })
}

func hasNullValue[T any](entities map[string]*T, nested func(*T) bool) bool {
	for _, entity := range entities {
		if entity == nil {
			return true
		}
		if nested != nil && nested(entity) {
			return true
		}
	}
	return false
}

// maxNesting bounds containers in containers, since the lenientDecoder scans each level again.
const maxNesting = 8

// lenientDecoder decodes entity by entity, and notes those that fail.
type lenientDecoder struct {
	unreadable []Unreadable
	depth      int
}

func (d *lenientDecoder) options() json.Options {
	return lenient(json.WithUnmarshalers(json.JoinUnmarshalers(
		entityMapDecoder[Machine](d, KindMachine),
		entityMapDecoder[Application](d, KindApplication),
		entityMapDecoder[Unit](d, KindUnit),
		entityMapDecoder[RemoteApplication](d, KindRemoteApplication),
		entityMapDecoder[Offer](d, KindOffer),
		entityListDecoder[Relation](d, KindRelation),
		entityListDecoder[Storage](d, KindStorage),
		entityListDecoder[Filesystem](d, KindFilesystem),
		entityListDecoder[Volume](d, KindVolume),
		json.UnmarshalFunc(func(raw []byte, into *ModelStatus) error {
			model := decodeEntity[ModelStatus](d, KindModel, identify(KindModel, raw), raw, lenient())
			if model != nil {
				*into = *model
			}
			return nil
		}),
	)))
}

func entityMapDecoder[T any](d *lenientDecoder, kind Kind) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(dec *jsontext.Decoder, into *map[string]*T) error {
		if dec.PeekKind() == 'n' {
			return dec.SkipValue()
		}
		if err := expect(dec, '{'); err != nil {
			return err
		}
		*into = map[string]*T{}
		for dec.PeekKind() != '}' {
			token, err := dec.ReadToken()
			if err != nil {
				return err
			}
			id := token.String()
			raw, err := dec.ReadValue()
			if err != nil {
				return err
			}
			if entity := decodeEntity[T](d, kind, id, raw, dec.Options()); entity != nil {
				(*into)[id] = entity
			}
		}
		return expect(dec, '}')
	})
}

func entityListDecoder[T any](d *lenientDecoder, kind Kind) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(dec *jsontext.Decoder, into *[]*T) error {
		if found := dec.PeekKind(); found != '[' && found != 'n' {
			reason := jsonType(found) + " in place of the list"
			d.unreadable = append(d.unreadable, Unreadable{Kind: kind, Reason: reason})
			return dec.SkipValue()
		}
		return eachElement(dec, func(raw jsontext.Value) {
			if entity := decodeEntity[T](d, kind, identify(kind, raw), raw, dec.Options()); entity != nil {
				*into = append(*into, entity)
			}
		})
	})
}

// decodeEntity decodes one entity, or notes it and its children as unreadable and returns nil.
func decodeEntity[T any](d *lenientDecoder, kind Kind, id string, raw jsontext.Value, opts json.Options) *T {
	entity := new(T)
	alreadyNoted := len(d.unreadable)
	var err error
	d.depth++
	switch {
	case raw.Kind() != '{':
		err = shapeError(jsonType(raw.Kind()) + " in place of an object")
	case d.depth > maxNesting:
		err = shapeError("nested too deeply")
	default:
		err = json.Unmarshal(raw, entity, opts)
	}
	d.depth--
	if err == nil {
		return entity
	}
	// Drop what was noted inside the entity, as all its children are listed next.
	d.unreadable = append(d.unreadable[:alreadyNoted], Unreadable{kind, id, describeJSONError(err)})
	var nested children
	salvage(raw, &nested)
	d.noteChildren(nested)
	return nil
}

// children is the outline of what is nested in an entity.
type children struct {
	Containers   map[string]children `json:"containers"`
	Units        map[string]children `json:"units"`
	Subordinates map[string]children `json:"subordinates"`
}

func (d *lenientDecoder) noteChildren(of children) {
	note := func(kind Kind, entities map[string]children) {
		for _, id := range slices.Sorted(maps.Keys(entities)) {
			d.unreadable = append(d.unreadable, Unreadable{kind, id, "inside an unreadable entity"})
			d.noteChildren(entities[id])
		}
	}
	note(KindMachine, of.Containers)
	note(KindUnit, of.Units)
	note(KindUnit, of.Subordinates)
}
