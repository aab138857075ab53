package juju

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
)

// Conn is a logged-in connection to a model or a controller, safe for concurrent use.
// It pings by itself. A call whose context ends leaves the connection as it was.
type Conn struct {
	ServerVersion string // such as "3.6.14", "3.6.14.1" or "4.0-beta7"
	User          string
	ModelAccess   string // read, write or admin; "" on a controller

	target      Target
	rpc         *rpcClient
	credentials loginCredentials
	superuser   bool
	facades     map[string]int

	storageRefusal atomic.Pointer[storageRefusal]
}

// Target returns what was connected to, with the model's full name and UUID.
func (c *Conn) Target() Target { return c.target }

// Endpoint describes the address that won the race.
func (c *Conn) Endpoint() string { return c.rpc.socket.route.String() }

// CanWrite reports whether the user may retry and resolve in the model.
func (c *Conn) CanWrite() bool {
	return c.ModelAccess == "write" || c.ModelAccess == "admin" || c.superuser
}

// CanWatch reports whether the controller has the all-watcher, which 4.0 has not.
func (c *Conn) CanWatch() bool {
	_, ok := c.Facade("AllWatcher")
	return ok
}

// IsJuju4 is true from Juju 4.0 on, where status history is costly to read, and where the audit records of a
// connection that only reads pile up in the controller's memory until it ends.
func (c *Conn) IsJuju4() bool {
	number, err := strconv.Atoi(major(c.ServerVersion))
	return err == nil && number >= 4
}

// Facade returns the version in use of one of the facades that this package calls.
func (c *Conn) Facade(name string) (version int, offered bool) {
	version, offered = c.facades[name]
	return version, offered
}

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.rpc.alive.Done() }

// Err says why the connection ended: ErrUnreachable, ErrProtocol or ErrClosed. Until then it is nil.
func (c *Conn) Err() error { return context.Cause(c.rpc.alive) }

// Close ends the connection, with its calls and log streams. It does not wait for the
// controller, and may be called again.
func (c *Conn) Close() { c.rpc.close() }

// newestKnown has the facades that jtop calls, each with the newest version that it was written for.
var newestKnown = map[string]int{
	"Client": 8, "AllWatcher": 3, "Application": 22, "Charms": 7, "MachineManager": 11, "ModelManager": 11,
	"Action": 7,
}

// oldestKnown has the facades whose earlier versions have other shapes, each with the first that jtop can call.
var oldestKnown = map[string]int{"Action": 7}

// chooseVersion takes the newest version that jtop was written for or, failing that, the oldest
// later one: the few calls made here have seldom changed.
func chooseVersion(facade string, offered []int) (int, bool) {
	newest, used := newestKnown[facade]
	offered = slices.DeleteFunc(slices.Clone(offered), func(version int) bool { return version < oldestKnown[facade] })
	if !used || len(offered) == 0 {
		return 0, false
	}
	known := slices.DeleteFunc(slices.Clone(offered), func(version int) bool { return version > newest })
	if len(known) == 0 {
		return slices.Min(offered), true
	}
	return slices.Max(known), true
}

func (c *Conn) request(facade, method string, params any) (request, error) {
	version, ok := c.Facade(facade)
	if !ok {
		cause := fmt.Sprintf("Juju %s does not offer %s.%s here", c.ServerVersion, facade, method)
		return request{}, fail(ErrNotSent, cause, tryCLI, ErrProtocol)
	}
	return request{Facade: facade, Version: version, Method: method, Params: params}, nil
}

func (c *Conn) call(ctx context.Context, facade, method string, params, into any) error {
	r, err := c.request(facade, method, params)
	if err != nil {
		return err
	}
	return advise(c.rpc.call(ctx, r, into))
}

// callWithin makes a call whose reply should be no larger than limit. One that is fails the call, and not the
// connection.
func (c *Conn) callWithin(ctx context.Context, limit int, facade, method string, params, into any) error {
	r, err := c.request(facade, method, params)
	if err != nil {
		return err
	}
	call, err := c.rpc.roundTrip(ctx, r)
	if err != nil {
		return err
	}
	if call.reply.size() > limit {
		return fail(ErrReplyLost, fmt.Sprintf("the reply to %s is larger than the limit of %d MiB", r.name(), limit>>20), "")
	}
	return call.explain(call.unmarshal(into, lenient()))
}

// advise adds the next step to a refusal that means jtop and the controller do not match.
func advise(err error) error {
	if refusal, ok := errors.AsType[*APIError](err); ok && errors.Is(refusal, ErrProtocol) {
		return fail(refusal, "the controller refused a call: "+refusal.Message, tryCLI)
	}
	return err
}
