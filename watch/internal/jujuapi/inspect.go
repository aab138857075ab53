package jujuapi

import (
	"context"

	"jtop/internal/inspect"
	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/inspector"
)

// Inspector reads over whichever connection there is at the time.
func (s *Source) Inspector() inspect.Reader { return inspector.New(s.env, reader{s.route}) }

func (r reader) Options(ctx context.Context, app string) (map[string]juju.Option, error) {
	return over(r, func(conn *juju.Conn) (map[string]juju.Option, error) { return conn.Options(ctx, app) })
}

func (r reader) ActionSpecs(ctx context.Context, app *model.Entity) (map[string]juju.ActionSpec, error) {
	return over(r, func(conn *juju.Conn) (map[string]juju.ActionSpec, error) {
		return conn.ActionSpecs(ctx, app.CharmURL)
	})
}

func (r reader) UnitRelations(ctx context.Context, unit, _ string) ([]juju.UnitRelation, error) {
	return over(r, func(conn *juju.Conn) ([]juju.UnitRelation, error) { return conn.UnitRelations(ctx, unit) })
}

func (r reader) Task(ctx context.Context, operation string) (juju.Task, error) {
	return over(r, func(conn *juju.Conn) (juju.Task, error) { return conn.Task(ctx, operation) })
}

func (r reader) ControllerVersion(context.Context) string {
	c, err := r.route.connection()
	if err != nil {
		return ""
	}
	return c.socket().ServerVersion
}
