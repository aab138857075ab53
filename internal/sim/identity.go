package sim

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"gopkg.in/macaroon.v2"
)

// LoginMethod says what the client store holds, and so how a client has to log in.
type LoginMethod int

// The last two make the controller act as JIMM, the front end of JAAS.
const (
	Password          LoginMethod = iota // "admin" with a stored password
	LocalMacaroon                        // "admin" with a cookie; the password works but is not stored
	ExternalUser                         // "al@example.com" with a cookie
	SessionToken                         // "al@example.com" with a stored token
	ClientCredentials                    // nothing stored: Credentials has the id and secret
)

func (m LoginMethod) viaJIMM() bool { return m >= SessionToken }

// Credentials are what the controller accepts at present.
type Credentials struct {
	User, Password         string
	Cookie                 string // the value of a macaroon cookie
	SessionToken           string
	ClientID, ClientSecret string
}

type identity struct {
	method LoginMethod

	mu          sync.Mutex
	credentials Credentials
	expired     []string // session tokens that can still be verified
	rootKey     []byte
	approval    chan struct{} // closed once the user has finished the device flow
}

func newIdentity(method LoginMethod) *identity {
	id := &identity{method: method, approval: make(chan struct{})}
	id.credentials = Credentials{User: "admin", ClientID: "ci-pipeline"}
	if method >= ExternalUser {
		id.credentials.User = "al@example.com"
	}
	id.rotate(true)
	return id
}

func (id *identity) rotate(passwords bool) {
	id.mu.Lock()
	defer id.mu.Unlock()
	id.expired = append(id.expired, id.credentials.SessionToken)
	if passwords {
		id.credentials.Password, id.credentials.ClientSecret = rand.Text(), rand.Text()
		id.expired = nil
	}
	id.credentials.SessionToken = base64.StdEncoding.EncodeToString([]byte("eyJ" + rand.Text()))
	id.rootKey = []byte(rand.Text())

	root, caveatKey := id.mint("https://127.0.0.1/auth")
	discharge := must(macaroon.New(caveatKey, root.Caveats()[0].Id, "", macaroon.V2))
	discharge.Bind(root.Signature())
	id.credentials.Cookie = base64.StdEncoding.EncodeToString(must(json.Marshal(macaroon.Slice{root, discharge})))
}

func (id *identity) hasExpired(token string) bool {
	id.mu.Lock()
	defer id.mu.Unlock()
	return token == "" || slices.Contains(id.expired, token)
}

// mint returns a macaroon that is good only with a discharge made with the returned key.
func (id *identity) mint(location string) (*macaroon.Macaroon, []byte) {
	caveatKey := []byte(rand.Text())
	root := must(macaroon.New(id.rootKey, []byte(rand.Text()), "juju model", macaroon.V2))
	must(root, root.AddThirdPartyCaveat(caveatKey, []byte("is-authenticated-user "+id.credentials.User), location))
	return root, caveatKey
}

// must is for calls that can fail only if this package passes them nonsense.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("sim: %v", err))
	}
	return value
}

func (id *identity) accepts(macaroons []macaroon.Slice) bool {
	id.mu.Lock()
	defer id.mu.Unlock()
	noCaveats := func(string) error { return errors.New("caveat not recognized") }
	return slices.ContainsFunc(macaroons, func(ms macaroon.Slice) bool {
		return len(ms) > 0 && !slices.Contains(ms, nil) && ms[0].Verify(id.rootKey, noCaveats, ms[1:]) == nil
	})
}

// challenge returns a macaroon for the client to discharge, bare and in the bakery's wrapping.
func (c *Controller) challenge() (*macaroon.Macaroon, object) {
	location := "https://" + c.Addresses()[0] + "/auth"
	c.identity.mu.Lock()
	defer c.identity.mu.Unlock()
	root, _ := c.identity.mint(location)
	return root, object{"m": root, "v": 3, "ns": "std:"}
}

// Credentials returns what the controller accepts at present.
func (c *Controller) Credentials() Credentials {
	c.identity.mu.Lock()
	defer c.identity.mu.Unlock()
	return c.identity.credentials
}

// ExpireSession makes the macaroons and session tokens issued so far expire. Open connections stay
// logged in. Writing the store again renews them, as running the juju command would.
func (c *Controller) ExpireSession() { c.identity.rotate(false) }

// ChangeCredentials is ExpireSession with a new password, client secret and signing key as well: earlier session
// tokens can no longer be verified.
func (c *Controller) ChangeCredentials() { c.identity.rotate(true) }

// ApproveDevice finishes the device flow in the user's browser, for waiting and later logins alike.
func (c *Controller) ApproveDevice() {
	id := c.identity
	id.mu.Lock()
	defer id.mu.Unlock()
	select {
	case <-id.approval:
	default:
		close(id.approval)
	}
}

// Secrets lists every value that must never appear in a client's output.
func (c *Controller) Secrets() []string {
	now := c.Credentials()
	return []string{ConfigSecret, now.Password, now.Cookie, now.SessionToken, now.ClientSecret}
}
