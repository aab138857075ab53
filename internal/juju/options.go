package juju

import (
	"cmp"
	"context"
	"crypto/x509"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"
)

// Options adjust Connect. The zero value works, and asks the user nothing.
type Options struct {
	// Dial opens a tunnel to the controller's API port, and replaces its endpoints. TLS runs inside.
	// ctx bounds the dialling only: the connection must outlive it.
	Dial func(ctx context.Context) (net.Conn, error)

	// Log receives steps, facade versions, calls, timings and decoding errors, at debug level.
	// It is given no parameter and no reply body, so no secret and no setting.
	Log *slog.Logger

	// Password asks for a local user's password, at most once in a Connect. Nil: nobody to ask.
	Password func(ctx context.Context, user, controller string) (string, error)

	// Visit tells the user to log in at url, with code if it is not "", and returns at once.
	// Connect then waits for them until its context ends. Nil: nobody to tell.
	Visit func(url, code string)

	// Credentials carries what a login obtained over to the next Connect.
	Credentials *Credentials

	// Idle reports whether the connection may be silent for now, because another to the controller is watched instead.
	// It is then pinged only as JIMM needs. Nil: never.
	Idle func() bool

	// OnRequest sees each request as it is sent, secrets included. It is meant for tests.
	OnRequest func(request []byte)

	PingInterval time.Duration // without a byte from the controller, sends a ping; default 5 s
	Silence      time.Duration // without a byte from the controller, ends the connection; default 10 s
	DialTimeout  time.Duration // for the race of all endpoints; default 10 s
	LoginTimeout time.Duration // for each step that does not wait for the user; default 30 s
	StorageRetry time.Duration // after storage has been refused, before it is asked for again; default 1 min

	// For this package's tests.
	onReply          func(method string, reply message)
	dialTCP          func(ctx context.Context, network, address string) (net.Conn, error)
	systemRoots      *x509.CertPool
	wallClock        func() time.Time
	maxReply         int
	jimmPingInterval time.Duration
}

// MaxReply is the size in bytes past which a reply ends the connection.
const MaxReply = 512 << 20

func (o Options) withDefaults() *Options {
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	o.Credentials = cmp.Or(o.Credentials, new(Credentials))
	o.PingInterval = cmp.Or(o.PingInterval, 5*time.Second)
	o.Silence = cmp.Or(o.Silence, 10*time.Second)
	o.DialTimeout = cmp.Or(o.DialTimeout, 10*time.Second)
	o.LoginTimeout = cmp.Or(o.LoginTimeout, 30*time.Second)
	o.StorageRetry = cmp.Or(o.StorageRetry, time.Minute)
	o.jimmPingInterval = cmp.Or(o.jimmPingInterval, 30*time.Second)
	o.maxReply = cmp.Or(o.maxReply, MaxReply)
	if o.dialTCP == nil {
		o.dialTCP = new(net.Dialer).DialContext
	}
	if o.wallClock == nil {
		o.wallClock = time.Now
	}
	return &o
}

// Credentials remembers typed passwords, session tokens and discharged macaroons, in memory only,
// for any number of controllers. The zero value is ready, and safe for concurrent use.
type Credentials struct {
	mu     sync.Mutex
	logins map[loginKey]savedLogin
}

type loginKey struct{ controller, uuid, user string }

type savedLogin struct {
	password, token Secret
	cookies         []cookie
	clientVersion   string // the one that the controller last turned out to need
}

func (t Target) loginKey() loginKey {
	return loginKey{t.Controller.Name, t.Controller.UUID, t.account.User}
}

func (c *Credentials) get(t Target) savedLogin {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.logins[t.loginKey()]
}

func (c *Credentials) update(t Target, change func(*savedLogin)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.logins == nil {
		c.logins = map[loginKey]savedLogin{}
	}
	saved := c.logins[t.loginKey()]
	change(&saved)
	c.logins[t.loginKey()] = saved
}

func (c *Credentials) keepCookie(t Target, fresh cookie) {
	c.update(t, func(saved *savedLogin) {
		replaced := func(old cookie) bool { return old.Name == fresh.Name && old.Domain == fresh.Domain }
		others := slices.DeleteFunc(slices.Clone(saved.cookies), replaced)
		saved.cookies = append(others, fresh)
	})
}

// forgetSecrets drops a typed password and a session token, once the controller has rejected them.
func (c *Credentials) forgetSecrets(t Target) {
	c.update(t, func(saved *savedLogin) {
		saved.password = Secret{}
		saved.token = Secret{}
	})
}
