# A server's certificate that a client does not accept. Certificates that a charm lacks are tls-certificates.
terms:
  untrusted: 'certificate signed by unknown authority|failed to verify certificate|certificate.verify.failed|x509: (?:certificate|cannot validate certificate) '

signatures:
- id: tls-untrusted
  title: A TLS certificate is not trusted
  tier: certain
  kinds: [exception, log, unit, application, pod]
  statuses: [failing, overdue]
  key: "{app}"
  summary: A server's TLS certificate is not trusted.
  why: >-
    A server showed a certificate that the caller does not trust. It is often signed by a private CA, or by a proxy that
    opens TLS.
  check: See who signed the certificate that the caller is shown, and for which names and dates.
  fix: Give the caller that CA, or replace the certificate.
  values:
  - 'https://(?P<server>[\w.-]+(?::\d+)?)'
  - 'image:? \\*"(?P<image>[^"\\\s]+)'
  cleared_by: 'successfully pulled image \\*"(?P<image>[^"\\\s]+)'
  commands:
  - juju model-config {-m}
  rules:
  - match: '%{untrusted}'
    also: '%{pull-failed}'
    kinds: [log, unit, application, pod]
    summary: The node does not trust the registry's certificate.
    why: >-
      The node cannot pull {image|the image}, because it does not trust the certificate of the registry or of a proxy
      before it.
    fix: Add that CA to each node, and restart its container runtime. The kubelet retries by itself.
    commands:
    - {run: "kubectl describe {-n} pod {pod}", when: caas}
    - {run: "juju debug-log {-m} --replay --no-tail --include {log_entity}", when: [live, iaas]}
    examples:
    - 'ErrImagePull: pinging container registry quay.io: x509: certificate signed by unknown authority'
  - match:
    - 'x509: certificate has expired or is not yet valid'
    - 'verify failed: certificate (?:has expired|is not yet valid)'
    summary: A certificate has expired, or a clock is wrong.
    why: The certificate[[ of {server}]] has expired or is not valid yet, going by the caller's clock.
    check: Compare the certificate's dates with the clock of the machine that made the call.
    fix: Renew the certificate, or set the clock.
    examples:
    - {text: 'ERROR Get "https://example.com/v3": x509: certificate has expired or is not yet valid', kind: log}
    - 'ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: certificate has expired'
    - 'ssl.SSLCertVerificationError: certificate verify failed: certificate is not yet valid (_ssl.c:1007)'
  - match:
    - 'x509: certificate is (?:valid for|not valid for any)'
    - 'doesn.t contain any IP SANs'
    - 'verify failed: (?:hostname|ip address) mismatch'
    - 'CertificateError.{1,3}hostname \S+ doesn.t match'
    summary: A certificate is for another name than the one called.
    why: The certificate[[ of {server}]] does not list the name or address by which the server was called.
    fix: Call the server by a name that is in its certificate, or issue one that has this name or address.
    examples:
    - {text: 'ERROR x509: certificate is valid for 192.0.2.1, 127.0.0.1, not 192.0.2.9', kind: log}
    - {text: 'ERROR x509: certificate is not valid for any names, but wanted to match example.com', kind: log}
    - {text: 'x509: cannot validate certificate for 192.0.2.9 because it doesn''t contain any IP SANs', kind: log}
    - 'ssl.SSLCertVerificationError: certificate verify failed: Hostname mismatch, certificate is not valid for ''a'''
    - 'ssl.SSLCertVerificationError: certificate verify failed: IP address mismatch, certificate is not valid'
    - 'ssl.CertificateError: hostname ''192.0.2.9'' doesn''t match ''example.com'''
  - match:
    - '%{untrusted}'
    - 'ssl certificate problem'
    - 'server certificate verification failed'
    - 'the certificate is not trusted'
    - 'PKIX path (?:building|validation) failed'
    - 'unable to get local issuer certificate'
    - 'alert.unknown.ca'
    examples:
    - 'httpx.ConnectError: [SSL: CERTIFICATE_VERIFY_FAILED] CA cert does not include key usage extension'
    - {text: 'ERROR Get "https://example.com/v3": certificate signed by unknown authority', kind: log}
    - {text: 'tls: failed to verify certificate: x5...', kind: unit, status: blocked}
    - {text: 'x509: certificate relies on legacy Common Name field, use SANs instead', kind: log}
    - {text: 'x509: cannot validate certificate for 192.0.2.9 bec...', kind: unit, status: blocked}
    - {text: 'SSL certificate problem: self-signed certificate in certificate chain', kind: log}
    - {text: 'fatal: unable to access ''https://example.com/a.git'': server certificate verification failed', kind: log}
    - {text: 'Certificate verification failed: The certificate is NOT trusted.', kind: log}
    - {text: 'javax.net.ssl.SSLHandshakeException: PKIX path building failed', kind: log}
    - {text: 'javax.net.ssl.SSLHandshakeException: PKIX path validation failed', kind: log}
    - {text: 'Error: unable to get local issuer certificate', kind: log}
    - 'ssl.SSLError: [SSL: TLSV1_ALERT_UNKNOWN_CA] tlsv1 alert unknown ca (_ssl.c:1007)'
    counterexamples:
    - {text: 'http: TLS handshake error from 192.0.2.7:41000: remote error: tls: bad certificate', kind: log}
    - {text: 'InsecureRequestWarning: Adding certificate verification is strongly advised', kind: log}
