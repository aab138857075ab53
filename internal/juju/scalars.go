package juju

import (
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Time is a time on the controller's clock. It is zero where Juju sent none, null, one of its
// placeholders (year 1, 1970) or anything else that is not a time.
type Time struct {
	time.Time
	// Unreadable is set where Juju sent something that is not a time, such as "soon" or 17.
	Unreadable bool
}

// UnmarshalJSONFrom accepts any JSON value.
func (t *Time) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	raw, err := dec.ReadValue()
	if err != nil {
		return err
	}
	err = t.UnmarshalJSON(raw)
	t.Unreadable = err != nil && string(raw) != `""`
	if err != nil || t.Year() <= 1970 {
		t.Time = time.Time{}
	}
	return nil
}

// Base is an operating system, such as "ubuntu@22.04", whichever way it was sent.
type Base string

type wireBase struct {
	Name    string `json:"name"`
	Channel string `json:"channel"`
}

// UnmarshalJSONFrom accepts the string of deltas and the object of FullStatus.
func (b *Base) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '{' {
		return json.UnmarshalDecode(dec, (*string)(b))
	}
	var base wireBase
	if err := json.UnmarshalDecode(dec, &base); err != nil {
		return err
	}
	*b = Base(base.Name)
	if track, _, _ := strings.Cut(base.Channel, "/"); track != "" {
		*b += Base("@" + track)
	}
	return nil
}

// UnmarshalJSONFrom accepts any JSON value, because charms and providers choose what goes here.
func (d *StatusData) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	raw, err := dec.ReadValue()
	if err != nil || len(raw) <= len("null") {
		return err
	}
	var known struct {
		Hook       string         `json:"hook"`
		RemoteUnit string         `json:"remote-unit"`
		RelationID jsontext.Value `json:"relation-id"`
		Transient  bool           `json:"transient"`
	}
	salvage(raw, &known)
	*d = StatusData{Hook: known.Hook, RemoteUnit: known.RemoteUnit, Transient: known.Transient}
	if id, err := strconv.Atoi(strings.Trim(string(known.RelationID), `"`)); err == nil && id >= 0 {
		d.RelationID = strconv.Itoa(id)
	}
	return nil
}

// APIError is an error reported by the controller, for a call or for one item of it.
type APIError struct {
	Message string `json:"message"`
	Code    string `json:"code"` // may be empty

	info jsontext.Value // can hold a macaroon
}

func (e *APIError) Error() string { return e.Message }
