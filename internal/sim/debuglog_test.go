package sim_test

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
)

func basicAuth(user, password string) http.Header {
	return http.Header{"Authorization": {"Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))}}
}

func logPath(c *sim.Controller, query string) string {
	return "/model/" + c.Model().UUID() + "/log?" + query
}

func TestDebugLog(t *testing.T) {
	c, m := start(t, sim.Options{})
	m.Ago(time.Hour).Log("db/0", "INFO", "juju.worker.uniter", "a")
	m.Log("db/1", "ERROR", "unit.db/1.juju-log", "b")
	m.Log("0/lxd/1", "WARNING", "juju.worker.provisioner", "c")
	m.Log("db/0", "DEBUG", "juju.worker.uniter", "d")
	open := func(query string) *client {
		cl := dial(t, c, logPath(c, query), basicAuth("user-admin", c.Credentials().Password))
		cl.receive().expect(t, "error", absent)
		return cl
	}
	for query, want := range map[string]string{
		"replay=true&backlog=1":               "abcd",
		"backlog=2":                           "cd",
		"backlog=2&includeEntity=unit-db-0":   "ad",
		"includeEntity=unit-db-*":             "abd",
		"includeEntity=db/0":                  "",
		"excludeEntity=machine-0-lxd-1":       "abd",
		"level=WARNING":                       "bc",
		"includeModule=juju.worker&backlog=9": "acd",
		"startTime=" + url.QueryEscape(stamp(time.Now().Add(-30*time.Minute))): "bcd",
	} {
		t.Run(query, func(t *testing.T) {
			cl := open("noTail=true&" + query)
			for line := range strings.SplitSeq(want, "") {
				cl.receive().expect(t, "msg", line)
			}
			cl.expectClosed()
		})
	}
	follower := open("backlog=1&includeEntity=unit-db-0")
	follower.receive().expect(t, "msg", "d")
	m.Log("db/1", "INFO", "juju", "e")
	m.Log("db/0", "INFO", "juju", "f")
	follower.receive().expect(t, "msg", "f", "tag", "unit-db-0", "sev", "INFO")
}

func TestDebugLogAuthentication(t *testing.T) {
	c, _ := start(t, sim.Options{Login: sim.LocalMacaroon})
	greeting := func(header http.Header) tree { return dial(t, c, logPath(c, ""), header).receive() }
	greeting(basicAuth("admin", c.Credentials().Password)).expect(t, "error.code", "unauthorized access")
	cookie := basicAuth("user-admin", "")
	cookie.Set("Cookie", "macaroon-1="+c.Credentials().Cookie)
	greeting(cookie).expect(t, "error", absent)
	c.ExpireSession()
	greeting(cookie).expect(t, "error.code", "macaroon discharge required", "error.info.bakery-macaroon.v", "3")

	c, _ = start(t, sim.Options{Login: sim.SessionToken})
	greeting(basicAuth("", c.Credentials().SessionToken)).expect(t, "error", absent)
	_, err := dialURL(t, c.Addresses()[0]+logPath(c, ""), trusting(c.CACert(), "juju-apiserver"), basicAuth("", "stale"))
	if err == nil || !strings.Contains(err.Error(), "401") {
		t.Errorf("got %v, want HTTP 401", err)
	}
}
