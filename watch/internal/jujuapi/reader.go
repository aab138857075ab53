package jujuapi

import (
	"context"

	"jtop/internal/juju"
)

// reader reads evidence, and what the user asks for, over whichever connection a route has.
type reader struct{ route *route }

// over makes a call on the present connection.
func over[T any](r reader, call func(*juju.Conn) (T, error)) (T, error) {
	c, err := r.route.connection()
	if err != nil {
		var nothing T
		return nothing, err
	}
	conn, done := c.borrow()
	defer done()
	return call(conn)
}

func (r reader) DebugLog(ctx context.Context, query juju.LogQuery, each func(juju.LogRecord)) error {
	_, err := over(r, func(conn *juju.Conn) (struct{}, error) { return struct{}{}, conn.DebugLog(ctx, query, each) })
	return err
}

func (r reader) CharmInfo(ctx context.Context, url string) (*juju.CharmInfo, error) {
	return over(r, func(conn *juju.Conn) (*juju.CharmInfo, error) { return conn.CharmInfo(ctx, url) })
}

func (r reader) OptionSources(ctx context.Context, app string) (juju.OptionSources, error) {
	return over(r, func(conn *juju.Conn) (juju.OptionSources, error) { return conn.OptionSources(ctx, app) })
}
