package juju

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type wireModel struct {
	Name      string `json:"name"`
	UUID      string `json:"uuid"`
	Type      string `json:"type"`
	OwnerTag  string `json:"owner-tag"`
	Qualifier string `json:"qualifier"` // replaces the owner from ModelManager 11
}

func (m wireModel) model() Model {
	owner := strings.TrimSuffix(cmp.Or(m.Qualifier, TagID(m.OwnerTag)), "@local")
	return Model{Name: owner + "/" + m.Name, UUID: m.UUID, Type: m.Type}
}

// ListModels lists the user's models by name. It needs a connection to the controller itself.
func (c *Conn) ListModels(ctx context.Context) ([]Model, error) {
	var reply struct {
		Models []struct {
			Model wireModel `json:"model"`
		} `json:"user-models"`
	}
	if err := c.call(ctx, "ModelManager", "ListModels", taggedEntity{"user-" + c.User}, &reply); err != nil {
		return nil, err
	}
	var models []Model
	for _, entry := range reply.Models {
		models = append(models, entry.Model.model())
	}
	slices.SortFunc(models, func(a, b Model) int { return cmp.Compare(a.Name, b.Name) })
	return models, nil
}

// ModelSummary is a model as `juju models` lists it.
type ModelSummary struct {
	Model
	IsController    bool
	Life            string
	Cloud, Region   string
	Access          string
	Version         string
	Status          Status
	Machines, Units int
}

type summariesParams struct {
	UserTag string `json:"user-tag"`
	All     bool   `json:"all"` // every user's models, for superusers
}

type wireSummary struct {
	wireModel
	IsController bool   `json:"is-controller"`
	Life         string `json:"life"`
	CloudTag     string `json:"cloud-tag"`
	Region       string `json:"cloud-region"`
	Access       string `json:"user-access"`
	Status       Status `json:"status"`
	Counts       []struct {
		Entity string `json:"entity"`
		Count  int    `json:"count"`
	} `json:"counts"`
	Version jsontext.Value `json:"agent-version"` // a string, though the schema says otherwise
}

// ListModelSummaries describes the user's models, by name, and counts those that the controller
// could not describe. It needs a connection to the controller itself.
func (c *Conn) ListModelSummaries(ctx context.Context) (summaries []ModelSummary, failed int, err error) {
	var reply struct {
		Results []struct {
			Result jsontext.Value `json:"result"`
		} `json:"results"`
	}
	params := summariesParams{UserTag: "user-" + c.User}
	if err := c.call(ctx, "ModelManager", "ListModelSummaries", params, &reply); err != nil {
		return nil, 0, err
	}
	for _, item := range reply.Results {
		var wire wireSummary
		if json.Unmarshal(item.Result, &wire, lenient()) != nil || wire.UUID == "" {
			failed++
			continue
		}
		summary := ModelSummary{
			Model: wire.model(), IsController: wire.IsController, Life: wire.Life,
			Cloud: TagID(wire.CloudTag), Region: wire.Region, Access: wire.Access, Status: wire.Status,
		}
		salvage(wire.Version, &summary.Version)
		for _, count := range wire.Counts {
			switch count.Entity {
			case "machines":
				summary.Machines = count.Count
			case "units":
				summary.Units = count.Count
			}
		}
		summaries = append(summaries, summary)
	}
	slices.SortFunc(summaries, func(a, b ModelSummary) int { return cmp.Compare(a.Name, b.Name) })
	return summaries, failed, nil
}
