package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/model"
)

func spell(mentions []Mention) string {
	var words []string
	for _, m := range mentions {
		word := m.Endpoint + ">" + m.App
		if !m.Certain {
			word += "?"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestMentions(t *testing.T) {
	w := openStack()
	w.change(appKey("glance"), func(e *model.Entity) {
		e.Endpoints = []model.Endpoint{{Name: "object-store", Interface: "swift"}}
	})
	for _, c := range []struct{ app, message, want string }{
		{"glance", "Incomplete relations: messaging, database", "amqp>rabbitmq-server shared-db>glance-mysql-router"},
		{"glance", "no Identity_Service yet", "identity-service>keystone"},
		{"glance", "waiting for a certificate", "certificates>vault"},
		{"glance", "hacluster is silent", "ha>glance-ha"},
		{"glance", "needs an object store", "object-store>"},
		{"glance", "needs Swift", "object-store>"},
		{"glance", "glance has no images", ""},
		{"glance-mysql-router", "Failed to connect to MySQL", "db-router>mysql"},
		{"ovn-central", "'ovsdb-peer' incomplete", ""},
		{"designate", "waiting for bind", "dns-backend>designate-bind?"},
		{"mysql", "waiting for the database to start", ""},
		{"gone", "database", ""},
	} {
		if got := spell(Mentions(w.Snapshot(), c.app, c.message)); got != c.want {
			t.Errorf("%s, %q: %q, want %q", c.app, c.message, got, c.want)
		}
	}
}

func TestOtherSide(t *testing.T) {
	w := chain()
	w.integrate("web:backend", "pg:serve")
	w.integrate("web:peers", "web:peers")
	w.change(appKey("web"), func(e *model.Entity) {
		e.Endpoints = []model.Endpoint{{Name: "backend", Remotes: []model.Remote{{App: "pg", RelationID: "7"}}}}
	})
	for _, c := range []struct{ app, failed, id, want string }{
		{"api", `"certificates-relation-changed" for api:certificates`, "", "vault"},
		{"web", `"backend-relation-joined" for pg:serve`, "", "pg"},
		{"web", `"backend-relation-joined" for web:backend`, "7", "pg"},
		{"web", `"backend-relation-joined" for web:backend`, "", "api pg"},
		{"web", `"backend-relation-broken" for gone:serve`, "", ""},
		{"web", `"peers-relation-changed"`, "", "web"},
		{"web", `"install"`, "", ""},
	} {
		w.say("error: hook failed: "+c.failed, c.app)
		key := unitKey(c.app + "/0")
		w.change(key, func(e *model.Entity) { e.FailedRelation = c.id })
		var others []string
		for _, m := range OtherSide(w.Snapshot(), w.Get(key)) {
			others = append(others, m.App)
		}
		if got := strings.Join(others, " "); got != c.want {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

// foldsAlong reports whether a message folds into a fault across some of its charm's endpoints. All are related.
func (m realMessage) foldsAlong(endpoints []model.Endpoint, faulty func(endpoint string) bool) bool {
	w := newWorld(Options{})
	w.deploy("x", m.Charm, "0")
	w.say(m.Status+": "+m.Message, "x")
	w.change(appKey("x"), func(e *model.Entity) { e.Endpoints = endpoints })
	for i, endpoint := range endpoints {
		other := fmt.Sprint("o", i)
		if endpoint.Role == model.Peer {
			continue
		}
		w.deploy(other, "", "0")
		w.integrate("x:"+endpoint.Name, other+":x")
		if faulty(endpoint.Name) {
			w.unit(other+"/0", "", lost, "unknown")
		}
	}
	return w.after(time.Hour).Verdict(unitKey("x/0")).Link != Link{}
}

func TestRealMessagesFoldOnlyForWantOfAnotherService(t *testing.T) {
	messages, charms := realMessages(t)
	ownFamilies := []string{
		blockedConfig, needsTrust, missingResource, "juju-secret", "relation-conflict", "charm-refresh",
	}
	var own, wanting, folded int
	for _, m := range messages {
		switch {
		case m.Status == "blocked" && slices.Contains(ownFamilies, m.Family):
			own++
			if m.foldsAlong(charms[m.Charm].Endpoints, func(string) bool { return true }) {
				t.Errorf("%s is folded: %s", m.Charm, m.Message)
			}
		case m.Subject.Endpoint != "" && (m.Family == relationData || m.Family == missingRelation):
			wanting++
			if m.foldsAlong(charms[m.Charm].Endpoints, func(name string) bool { return name == m.Subject.Endpoint }) {
				folded++
			} else {
				t.Logf("%s is not folded: %s", m.Charm, m.Message)
			}
		}
	}
	t.Logf("%d of %d that want a relation are folded; %d are the charm's own", folded, wanting, own)
	if own == 0 || folded < wanting*9/10 {
		t.Errorf("%d of %d are folded", folded, wanting)
	}
}
