package sim

import (
	"crypto/tls"

	"jtop/internal/sim/internal/pki"
)

type certificates struct {
	ownCA, publicCA string
	served          tls.Certificate
}

func newCertificates(options Options) (certs certificates, err error) {
	// The certificate names no address, so a client must ask for Juju's fixed server name.
	certs.ownCA, certs.served, err = pki.Issue("juju-ca (simulated)", "juju-apiserver")
	if err != nil {
		return certs, err
	}
	if options.PublicHostname != "" {
		certs.publicCA, certs.served, err = pki.Issue("Public CA (simulated)", options.PublicHostname)
	} else if options.PubliclyTrusted {
		certs.publicCA, certs.served, err = pki.Issue("Public CA (simulated)", "localhost", "127.0.0.1")
	}
	if options.PubliclyTrusted {
		certs.ownCA = ""
	}
	return certs, err
}

// CACert returns the ca-cert of the client store, as PEM.
func (c *Controller) CACert() string { return c.certs.ownCA }

// PublicCA returns the PEM certificate that stands in for the system's roots, if the options ask for one.
func (c *Controller) PublicCA() string { return c.certs.publicCA }
