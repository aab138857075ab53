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
	if _, misshapen := errors.AsType[*json.SemanticError](err); misshapen || err == nil && status.hasNull() {
		var s sieve
		status = new(FullStatus)
		err = unmarshal(status, s.options())
		status.Unreadable = s.unreadable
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
	return hasNullMachine(s.Machines) ||
		hasNullValue(s.Applications, func(a *Application) bool { return hasNullUnit(a.Units) }) ||
		hasNullValue(s.RemoteApplications, nil) || hasNullValue(s.Offers, nil) ||
		slices.Contains(s.Relations, nil) || slices.Contains(s.Storage, nil) ||
		slices.Contains(s.Filesystems, nil) || slices.Contains(s.Volumes, nil)
}

func hasNullMachine(machines map[string]*Machine) bool {
	return hasNullValue(machines, func(m *Machine) bool { return hasNullMachine(m.Containers) })
}

func hasNullUnit(units map[string]*Unit) bool {
	return hasNullValue(units, func(u *Unit) bool { return hasNullUnit(u.Subordinates) })
}

func hasNullValue[T any](entities map[string]*T, nested func(*T) bool) bool {
	for _, entity := range entities {
		if entity == nil || nested != nil && nested(entity) {
			return true
		}
	}
	return false
}

// maxNesting bounds containers in containers, each level of which the sieve scans again.
const maxNesting = 8

// sieve decodes entity by entity, and notes those that fail.
type sieve struct {
	unreadable []Unreadable
	depth      int
}

func (s *sieve) options() json.Options {
	return lenient(json.WithUnmarshalers(json.JoinUnmarshalers(
		siftMap[Machine](s, KindMachine),
		siftMap[Application](s, KindApplication),
		siftMap[Unit](s, KindUnit),
		siftMap[RemoteApplication](s, KindRemoteApplication),
		siftMap[Offer](s, KindOffer),
		siftList[Relation](s, KindRelation),
		siftList[Storage](s, KindStorage),
		siftList[Filesystem](s, KindFilesystem),
		siftList[Volume](s, KindVolume),
		json.UnmarshalFunc(func(raw []byte, into *ModelStatus) error {
			if model := sift[ModelStatus](s, KindModel, identify(KindModel, raw), raw, lenient()); model != nil {
				*into = *model
			}
			return nil
		}),
	)))
}

func siftMap[T any](s *sieve, kind Kind) *json.Unmarshalers {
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
			if entity := sift[T](s, kind, id, raw, dec.Options()); entity != nil {
				(*into)[id] = entity
			}
		}
		return expect(dec, '}')
	})
}

func siftList[T any](s *sieve, kind Kind) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(dec *jsontext.Decoder, into *[]*T) error {
		if found := dec.PeekKind(); found != '[' && found != 'n' {
			s.unreadable = append(s.unreadable, Unreadable{Kind: kind, Reason: jsonType(found) + " in place of the list"})
			return dec.SkipValue()
		}
		return eachElement(dec, func(raw jsontext.Value) {
			if entity := sift[T](s, kind, identify(kind, raw), raw, dec.Options()); entity != nil {
				*into = append(*into, entity)
			}
		})
	})
}

// sift decodes one entity, or notes it and its children as unreadable and returns nil.
func sift[T any](s *sieve, kind Kind, id string, raw jsontext.Value, opts json.Options) *T {
	entity, noted := new(T), len(s.unreadable)
	var err error
	switch s.depth++; {
	case raw.Kind() != '{':
		err = shapeError(jsonType(raw.Kind()) + " in place of an object")
	case s.depth > maxNesting:
		err = shapeError("nested too deeply")
	default:
		err = json.Unmarshal(raw, entity, opts)
	}
	s.depth--
	if err == nil {
		return entity
	}
	s.unreadable = append(s.unreadable[:noted], Unreadable{kind, id, describeJSONError(err)})
	var nested children
	salvage(raw, &nested)
	s.noteChildren(nested)
	return nil
}

// children is the outline of what is nested in an entity.
type children struct {
	Containers   map[string]children `json:"containers"`
	Units        map[string]children `json:"units"`
	Subordinates map[string]children `json:"subordinates"`
}

func (s *sieve) noteChildren(of children) {
	note := func(kind Kind, entities map[string]children) {
		for _, id := range slices.Sorted(maps.Keys(entities)) {
			s.unreadable = append(s.unreadable, Unreadable{kind, id, "inside an unreadable entity"})
			s.noteChildren(entities[id])
		}
	}
	note(KindMachine, of.Containers)
	note(KindUnit, of.Units)
	note(KindUnit, of.Subordinates)
}
