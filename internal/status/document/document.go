// Package document reads a status saved as JSON or YAML, by the juju command or as the controller's own reply.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/juju"
)

// MaxDepth bounds nesting. A real status is about ten levels deep.
const MaxDepth = 64

// maxObjects bounds the memory that a document of tiny entities can take. 256 MiB of real status has half as many.
const maxObjects = 6_000_000

var (
	// ErrForeign is the error for a well-formed document that is no status.
	ErrForeign = errors.New("it is not the output of juju status")
	// ErrTruncated is the error for a document that stops in the middle.
	ErrTruncated = errors.New("it is truncated")
	// ErrTooDeep is the error for nesting past MaxDepth.
	ErrTooDeep = fmt.Errorf("it is nested more than %d levels deep", MaxDepth)
)

// Document is a saved status, in the shape of the controller's reply.
type Document struct {
	*juju.FullStatus
	// Controller and Clock come from the juju command only. Clock is the controller's time of day, as printed.
	Controller, Clock string
	// EndsEarly marks YAML that parses but lacks the section that the juju command writes last, and Truncated
	// such YAML that also stops in the middle of an entry.
	EndsEarly, Truncated bool
	// Lacks names a section that the juju command always prints and this status would need, if one is absent.
	Lacks string
	// BadTimes are those that could not be read, and are zero in FullStatus.
	BadTimes BadTimes
}

// IsTopKey reports whether a status, or the envelope around one, can start with the key.
func IsTopKey(key []byte) bool {
	switch string(key) {
	case "model", "machines", "applications", "application-endpoints", "offers", "storage", "controller", "branches",
		"remote-applications", "relations", "controller-timestamp", "filesystems", "volumes", "request-id", "response":
		return true
	}
	return false
}

// MentionsStatus reports whether JSON or YAML, whole or not, has a key that only a status has.
func MentionsStatus(text []byte) bool {
	return containsAny(text, "model-status", "juju-status", "application-status", "agent-status", "workload-status")
}

func containsAny(text []byte, needles ...string) bool {
	return slices.ContainsFunc(needles, func(needle string) bool { return bytes.Contains(text, []byte(needle)) })
}

// FromJSON reads one JSON object, which the caller has found to be within MaxDepth.
func FromJSON(text []byte) (*Document, error) {
	if bytes.Count(text, []byte("{")) > maxObjects {
		return nil, fmt.Errorf("it has more than %d objects", maxObjects)
	}
	if key := string(FirstKey(text)); key == "request-id" || key == "response" {
		return fromEnvelope(text)
	}
	fromCommand := containsAny(text, `"application-status"`, `"juju-status"`)
	if !fromCommand && containsAny(text, `"cloud-tag"`, `"agent-status"`, `"controller-timestamp"`) {
		return fromReply(text)
	}
	var printed printedStatus
	var times BadTimes
	withTimes := json.WithUnmarshalers(json.UnmarshalFromFunc(times.decodeSince))
	if err := json.Unmarshal(text, &printed, lenient(), withTimes); err != nil {
		if !MentionsStatus(text) {
			return nil, ErrForeign
		}
		return nil, describe(err)
	}
	hasEntities := printed.Machines != nil || printed.Applications != nil
	identified := printed.Model.Name != "" || fromCommand
	isStatus := printed.Model.Status.Current != "" || hasEntities && identified
	if !isStatus {
		return nil, ErrForeign
	}
	doc := printed.document()
	doc.BadTimes = times
	return doc, nil
}

// FirstKey returns the first key of the object that text starts, or nil if text stops before the key does.
func FirstKey(text []byte) []byte {
	_, rest, _ := bytes.Cut(text, []byte(`"`))
	if key, _, found := bytes.Cut(rest, []byte(`"`)); found {
		return key
	}
	return nil
}

func fromEnvelope(text []byte) (*Document, error) {
	var envelope struct {
		Response jsontext.Value `json:"response"`
		Error    string         `json:"error"`
	}
	if err := json.Unmarshal(text, &envelope, lenient()); err != nil {
		return nil, describe(err)
	}
	if envelope.Error != "" || !containsAny(envelope.Response, `"applications"`, `"model-status"`) {
		return nil, ErrForeign
	}
	return fromReply(envelope.Response)
}

func fromReply(body []byte) (*Document, error) {
	full, err := juju.DecodeFullStatus(body)
	if err != nil {
		return nil, fmt.Errorf("it is %w", err)
	}
	return &Document{FullStatus: full, BadTimes: BadTimes{Count: full.UnreadableTimes()}}, nil
}

func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// describe says where decoding failed. The library's own text can quote a value.
func describe(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrTruncated
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("its syntax is broken at byte %d", syntax.ByteOffset)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("it has a value of the wrong type at %.200q", semantic.JSONPointer)
	}
	return errors.New("it is malformed")
}
