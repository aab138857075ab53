package juju

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
)

// Connect dials the target and logs in. ctx bounds that, not the life of the connection.
// It makes one attempt: whether to make another is for the caller to judge, by the error's class.
func Connect(ctx context.Context, target Target, options Options) (*Conn, error) {
	opts := options.withDefaults()
	opts.Log.Debug("connecting", "target", target.String(), "user", target.account.User)
	conn, err := connectAndExplain(ctx, target, opts)
	if err != nil {
		opts.Log.Debug("cannot connect", "cause", err)
	}
	if errors.Is(err, ErrRejected) {
		opts.Credentials.forgetSecrets(target)
	}
	return conn, err
}

func connectAndExplain(ctx context.Context, t Target, opts *Options) (*Conn, error) {
	if t.Model.Name != "" && t.Model.UUID == "" {
		model, err := lookUpModel(ctx, t, opts)
		if err != nil {
			return nil, err
		}
		t.Model = model
	}
	conn, err := connect(ctx, t, opts)
	if err != nil {
		return nil, explainLogin(ctx, t, opts, err)
	}
	return conn, nil
}

// connect dials and logs in, and starts again if the controller redirects it or needs another
// client-version. It returns the controller's refusals unexplained.
func connect(ctx context.Context, t Target, opts *Options) (*Conn, error) {
	version := cmp.Or(opts.Credentials.get(t).clientVersion, t.Controller.AgentVersion, "3.6.0")
	fallbacks := []string{"2.9.47", "3.6.0", "4.0.0"}
	via := t
	var redirected, renegotiated bool
	for {
		s, err := race(ctx, via, t.path("api"), opts)
		if err != nil {
			return nil, err
		}
		conn := &Conn{target: t, rpc: newRPCClient(s, opts)}
		err = conn.login(ctx, version)
		fallbacks = slices.DeleteFunc(fallbacks, func(v string) bool { return v == version })
		switch {
		case err == nil && (renegotiated || conn.acceptsClient(version)):
			opts.Credentials.update(t, func(saved *savedLogin) { saved.clientVersion = version })
			conn.rpc.startPinging(t.mayBeJIMM())
			conn.rpc.endOnSilence()
			return conn, nil
		case err == nil:
			// Login accepts any client-version, but later calls would be refused.
			version = conn.ServerVersion
			renegotiated = true
		case hasCode(err, codeIncompatible) && len(fallbacks) > 0:
			version = fallbacks[0]
			err = nil
		case hasCode(err, codeRedirect) && !redirected:
			via.Controller, err = conn.redirect(ctx, err)
			redirected = true
		}
		conn.Close()
		if err != nil {
			return nil, err
		}
		opts.Log.Debug("connecting again", "client-version", version, "redirected", redirected)
	}
}

// acceptsClient reports whether calls will work after a login with this client-version. JIMM's login sends none.
func (c *Conn) acceptsClient(version string) bool {
	return c.target.Controller.OIDCLogin || major(version) == major(c.ServerVersion)
}

func (t Target) path(last string) string {
	if t.Model.UUID == "" {
		return last
	}
	return "model/" + t.Model.UUID + "/" + last
}

// mayBeJIMM also holds for any controller's own URL, since older JAAS does not show in the store.
func (t Target) mayBeJIMM() bool { return t.Controller.OIDCLogin || t.Model.UUID == "" }

func major(version string) string {
	number, _, _ := strings.Cut(version, ".")
	return number
}

type redirectInfo struct {
	Servers [][]struct {
		Host string `json:"value"`
		Port int    `json:"port"`
	} `json:"servers"`
	CACert        string `json:"ca-cert"`
	ControllerTag string `json:"controller-tag"`
}

func (r redirectInfo) endpoints() (endpoints []string) {
	for _, node := range r.Servers {
		for _, address := range node {
			endpoints = append(endpoints, net.JoinHostPort(address.Host, strconv.Itoa(address.Port)))
		}
	}
	return endpoints
}

// redirect returns the controller that a front end (older JAAS) points to. A redirect that names
// the servers itself is a migration, and is not followed: credentials differ there.
func (c *Conn) redirect(ctx context.Context, refused error) (Controller, error) {
	var info redirectInfo
	if refusal, ok := errors.AsType[*APIError](refused); ok {
		err := json.Unmarshal(refusal.info, &info, lenient())
		if err == nil && len(info.endpoints()) > 0 {
			return Controller{}, migrated(c.target, info)
		}
	}
	if err := c.admin(ctx, 3, "RedirectInfo", nil, &info); err != nil {
		return Controller{}, err
	}
	if len(info.endpoints()) == 0 {
		return Controller{}, notUnderstood("a redirect to no address")
	}
	return Controller{Name: c.target.Controller.Name, Endpoints: info.endpoints(), CACert: info.CACert}, nil
}

func migrated(t Target, info redirectInfo) error {
	to := &Migration{Controller: storedDestination(t, info), Endpoints: info.endpoints()}
	if to.Controller != "" {
		cause := fmt.Sprintf("model %s has been migrated to controller %q", t, to.Controller)
		return fail(ErrMigrated, cause, fmt.Sprintf("watch it there with -m %s:%s", to.Controller, t.Model.Name), to)
	}
	cause := fmt.Sprintf("model %s has been migrated to the controller at %q", t, to.Endpoints[0])
	const next = "add that controller with `juju login` and its address, then choose the model there"
	return fail(ErrMigrated, cause, next, to)
}

// storedDestination names the stored controller that a redirect points to, by its UUID or else by an endpoint.
func storedDestination(t Target, info redirectInfo) (name string) {
	isDestination := func(endpoint string) bool { return slices.Contains(info.endpoints(), endpoint) }
	for _, known := range t.store.Controllers() {
		if known.UUID != "" && known.UUID == TagID(info.ControllerTag) {
			return known.Name
		}
		if known.Name != t.Controller.Name && slices.ContainsFunc(known.Endpoints, isDestination) {
			name = known.Name
		}
	}
	return name
}

// askForModels logs in to the controller itself and lists the user's models.
func askForModels(ctx context.Context, t Target, opts *Options) (models []Model, user string, err error) {
	t.Model = Model{}
	conn, err := connect(ctx, t, opts)
	if err != nil {
		return nil, "", explainLogin(ctx, t, opts, err)
	}
	defer conn.Close()
	models, err = conn.listModelsInTime(ctx)
	if err != nil {
		return nil, "", explainFailure(t, "list models on", err)
	}
	return models, conn.User, nil
}

func (c *Conn) listModelsInTime(ctx context.Context) ([]Model, error) {
	ctx, cancel := context.WithTimeout(ctx, c.rpc.opts.LoginTimeout)
	defer cancel()
	return c.ListModels(ctx)
}

// lookUpModel finds a model that the store has not cached.
func lookUpModel(ctx context.Context, t Target, opts *Options) (Model, error) {
	models, user, err := askForModels(ctx, t, opts)
	if known, ok := errors.AsType[*Error](err); ok && errors.Is(err, ErrUnreachable) {
		hint := Suggest(t.Model.Name, modelNames(t.Controller.Models), "models")
		cause := fmt.Sprintf("model %q is not in the client store (%s), and jtop %s", t.Model.Name, hint, known.Cause)
		return Model{}, fail(err, cause, known.Next)
	}
	if err != nil {
		return Model{}, err
	}
	model, err := findModel(models, t.Model.Name, user)
	if err == nil && model.UUID == "" {
		cause := fmt.Sprintf("controller %q has no model %q for user %s", t.Controller.Name, t.Model.Name, user)
		err = fail(ErrUnknownModel, cause, Suggest(t.Model.Name, modelNames(models), "models"))
	}
	return model, err
}
