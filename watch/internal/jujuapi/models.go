package jujuapi

import (
	"context"
	"strings"

	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/follow"
)

// ListModels asks a controller for the user's models. It never prompts.
func ListModels(ctx context.Context, login Login, store *juju.Store, controller string) ([]model.Summary, error) {
	target, err := store.SelectController(controller)
	if err != nil {
		return nil, err
	}
	conn, err := login.connect(ctx, target, false)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	models, _, err := conn.ListModelSummaries(ctx)
	var list []model.Summary
	for _, each := range models {
		s := summaryOf(controller, each.Model)
		s.Cloud = model.Clean(strings.TrimSuffix(each.Cloud+"/"+each.Region, "/"))
		s.Status = model.Clean(each.Status.Status)
		s.Machines, s.Units = each.Machines, each.Units
		list = append(list, s)
	}
	return list, err
}

// CachedModels lists a controller's models as the client store has them. trouble, if set, says why it was not asked.
func CachedModels(controller juju.Controller, trouble string) []model.Summary {
	models := controller.Models
	if len(models) == 0 && trouble != "" {
		models = []juju.Model{{}} // a nameless row, to carry the trouble
	}
	list := make([]model.Summary, len(models))
	for i, cached := range models {
		list[i] = summaryOf(controller.Name, cached)
		list[i].Trouble = model.Clean(trouble)
	}
	return list
}

func summaryOf(controller string, m juju.Model) model.Summary {
	var meta model.Meta
	follow.SetName(&meta, controller, m.Name)
	return model.Summary{
		Controller: model.Clean(meta.Controller),
		Owner:      model.Clean(meta.Owner),
		Name:       model.Clean(meta.Name),
		Type:       model.Clean(m.Type),
	}
}
