package kube

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// maxSavedSize bounds one file of saved objects.
const maxSavedSize = 64 << 20

// ErrNoObjects is the error for text that is neither kubectl's JSON nor its description of an object.
var ErrNoObjects = errors.New("it holds no Kubernetes objects")

// SavedObject is an object from a file. It keeps only what a watch would, and so never a pod's environment.
type SavedObject struct {
	// Namespace is empty for a storage class.
	Namespace string
	File      string
	Line      int

	resource resource
	// Either object or described is set. A description has ages, and so cannot be read until its time is known.
	object    object
	described *described
}

var (
	jsonStart     = regexp.MustCompile(`(?m)^\{\s*"(?:apiVersion|kind|items|metadata)":`)
	describeStart = regexp.MustCompile(`(?m)^Name: +\S+ *\nNamespace: `)
)

// LooksSaved reports whether a text begins as the output of kubectl get -o json or kubectl describe does.
func LooksSaved(head []byte) bool {
	head = bytes.TrimSpace(head)
	startsAs := func(pattern *regexp.Regexp) bool {
		at := pattern.FindIndex(head)
		return at != nil && bytes.Count(head[:at[0]], []byte("\n")) <= 1 // after a prompt or a warning
	}
	return startsAs(jsonStart) || startsAs(describeStart)
}

// ReadSaved reads the output of kubectl get -o json or kubectl describe. It passes over kinds that jtop does not watch.
// With an error, it returns the objects that came before it.
func ReadSaved(r io.Reader, file string) ([]SavedObject, error) {
	text, readErr := io.ReadAll(io.LimitReader(r, maxSavedSize+1))
	if len(text) > maxSavedSize {
		readErr = fmt.Errorf("it is larger than the limit of %d MiB", maxSavedSize>>20)
	}
	var objects []SavedObject
	err := ErrNoObjects
	asJSON, asText := jsonStart.FindIndex(text), describeStart.FindIndex(text)
	if asJSON != nil && (asText == nil || asJSON[0] < asText[0]) {
		objects, err = readJSON(text, asJSON[0])
	} else if asText != nil {
		objects, err = readDescriptions(string(text)), nil
	}
	for i := range objects {
		objects[i].File = file
	}
	return objects, cmp.Or(readErr, err)
}

// jsonReader reads a list, or one object, and knows the line of each item.
type jsonReader struct {
	text []byte
	// line is that of offset.
	offset, line int
	objects      []SavedObject
	malformed    int
}

func readJSON(text []byte, start int) ([]SavedObject, error) {
	r := &jsonReader{text: text[start:], line: 1 + bytes.Count(text[:start], []byte("\n"))}
	var list struct {
		Kind  string     `json:"kind"`
		Items []struct{} `json:"items"`
	}
	readItem := json.UnmarshalFromFunc(func(in *jsontext.Decoder, _ *struct{}) error {
		item, err := in.ReadValue()
		if err == nil { // the items of a PodList do not repeat their kind
			r.add(item, int(in.InputOffset())-len(item), strings.TrimSuffix(list.Kind, "List"))
		}
		return err
	})
	in := jsontext.NewDecoder(bytes.NewBuffer(r.text), lenient(), json.WithUnmarshalers(readItem))
	if json.UnmarshalDecode(in, &list) != nil { // its words could quote the environment
		return r.objects, errors.New("its JSON is cut short or damaged")
	}
	if list.Items == nil {
		r.add(r.text[:in.InputOffset()], 0, "")
	}
	if r.malformed > 0 {
		return r.objects, fmt.Errorf("%d of its objects are malformed", r.malformed)
	}
	return r.objects, nil
}

func (r *jsonReader) add(item []byte, offset int, listKind string) {
	r.line += bytes.Count(r.text[r.offset:offset], []byte("\n"))
	r.offset = offset
	var head struct {
		Kind     string `json:"kind"`
		Metadata struct {
			Namespace string `json:"namespace"`
		} `json:"metadata"`
	}
	if json.Unmarshal(item, &head, lenient()) != nil {
		r.malformed++
		return
	}
	kind := slices.Index(kinds[:], cmp.Or(head.Kind, listKind))
	if kind < 0 {
		return
	}
	o := resource(kind).describe().new()
	if json.Unmarshal(item, o, lenient()) != nil {
		r.malformed++
		return
	}
	saved := SavedObject{Namespace: head.Metadata.Namespace, Line: r.line, resource: resource(kind), object: o}
	r.objects = append(r.objects, saved)
}

var kinds = [resourceCount]string{
	pods: "Pod", services: "Service", claims: "PersistentVolumeClaim", statefulSets: "StatefulSet",
	replicaSets: "ReplicaSet", events: "Event", storageClasses: "StorageClass",
}

func (s *SavedObject) at(now time.Time) object {
	if s.described != nil {
		return s.described.object(s.resource, now)
	}
	return s.object
}

// IsJujus reports whether Juju made the object.
func (s *SavedObject) IsJujus() bool {
	m := s.at(time.Time{}).meta()
	a := &m.Annotations
	return m.Labels.ManagedBy == "juju" || cmp.Or(a.Model, a.LegacyModel, a.OldestModel, a.Controller, a.Unit) != ""
}
