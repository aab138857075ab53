package jujuapi

import (
	"context"

	"jtop/internal/juju"
)

// reader reads evidence over whichever connection a route has.
type reader struct{ route *route }

func (r reader) DebugLog(ctx context.Context, query juju.LogQuery, each func(juju.LogRecord)) error {
	conn, done, err := r.borrow()
	if err != nil {
		return err
	}
	defer done()
	return conn.DebugLog(ctx, query, each)
}

func (r reader) CharmInfo(ctx context.Context, url string) (*juju.CharmInfo, error) {
	conn, done, err := r.borrow()
	if err != nil {
		return nil, err
	}
	defer done()
	return conn.CharmInfo(ctx, url)
}

func (r reader) OptionSources(ctx context.Context, app string) (juju.OptionSources, error) {
	conn, done, err := r.borrow()
	if err != nil {
		return nil, err
	}
	defer done()
	return conn.OptionSources(ctx, app)
}

func (r reader) borrow() (conn *juju.Conn, done func(), err error) {
	c, err := r.route.connection()
	if err != nil {
		return nil, nil, err
	}
	conn, done = c.borrow()
	return conn, done, nil
}
