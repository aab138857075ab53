# A host that a charm cannot reach. This ranks below the families that know which host it is.
signatures:
- id: host-unreachable
  title: The charm cannot reach a host
  tier: topic
  kinds: exception
  retry: maybe
  key: "{app}"
  summary: "The charm cannot reach {peer|a host that it called}[[:{port}]]."
  why: "A host that the charm called[[, {peer}:{port},]] could not be reached."
  values:
  - 'host=''(?P<peer>[\w.-]+)'', port=(?P<port>\d+)'
  - 'dial tcp (?P<peer>[\w.-]+):(?P<port>\d+)'
  - 'connect to (?P<peer>[\w.-]+) port (?P<port>\d+)'
  check: Try the same address from the unit. If the site needs a proxy, look at the model's proxy settings.
  fix: Open the route to that host, or correct its address.
  commands:
  - juju model-config {-m}
  rules:
  - &dns
    match:
    - '%{dns}'
    - 'gaierror'
    title: A host name cannot be resolved
    summary: A host name could not be resolved.
    why: "A host name could not be resolved: look at DNS, or at the proxy if one is needed."
    fix: Correct the name or the unit's DNS, or set the model's proxy.
    examples:
    - 'socket.gaierror: [Errno -8] Servname not supported for ai_socktype'
    - 'urllib.error.URLError: <urlopen error [Errno -3] Temporary failure in name resolution>'
    - 'urllib.error.URLError: <urlopen error [Errno -2] Name or service not known>'
    - 'urllib.error.URLError: <urlopen error [Errno -5] No address associated with hostname>'
    - 'fatal: unable to access ''https://example.com/a.git'': Could not resolve host: example.com'
    - 'Err:1 http://example.com/ubuntu jammy InRelease Temporary failure resolving ''example.com'''
    - 'Error: lookup example.com: no such host'
    - 'Error: lookup example.com: server misbehaving'
    - 'Error: lookup example.com on 127.0.0.53:53: read udp: i/o timeout'
  - <<: *dns
    match:
    - 'temporary failure in name resolution'
    - 'could not resolve host'
    also: '%{charm-error}'
    # A charm works on while it cannot send its traces.
    unless: 'export\w* (?:span|trace)'
    kinds: log
    examples:
    - 'ERROR unit.web/0.juju-log Failed to download: [Errno -3] Temporary failure in name resolution'
    - 'ERROR unit.web/0.juju-log git clone failed: Could not resolve host: example.com'
    counterexamples:
    - 'ERROR juju-log Exception while exporting Span batch: Temporary failure in name resolution'
    - 'ERROR juju-log Failed to export traces: Temporary failure in name resolution'
    - 'sudo: unable to resolve host node1: Temporary failure in name resolution'
  - match:
    - 'ProxyError'
    - 'proxyconnect'
    - 'tunnel connection failed'
    title: The proxy fails
    summary: The proxy refused the request or could not be reached.
    why: The proxy refused the request or could not be reached.
    fix: Correct the model's proxy settings, or let the request through the proxy.
    examples:
    - 'httpx.ProxyError: 403 Forbidden'
    - 'Error: proxyconnect tcp: dial tcp 192.0.2.1:3128: i/o timeout'
    - 'OSError: Tunnel connection failed: 407 Proxy Authentication Required'
  - match: 'connection ?refused'
    title: A connection was refused
    summary: "A service[[ at {peer}:{port}]] refused the charm's connection."
    why: "A service that the charm called[[ at {peer}:{port}]] refused the connection; it is likely not running yet."
    check: See whether anything listens on that address and port.
    fix: Start or repair that service.
    commands:
    - juju status {-m} --relations
    examples:
    - 'Error: dial tcp 192.0.2.5:8443: connect: connection refused'
  - match:
    - '^curl: \(\d+\)'
    - 'ClientConnector\w*Error'
    also: '%{network}'
    examples:
    - 'curl: (7) Failed to connect to example.com port 443 after 3 ms'
    - 'aiohttp.client_exceptions.ClientConnectorError: Cannot connect to host example.com:443'
    counterexamples:
    - 'curl: (22) The requested URL returned error: 404'
    - 'curl: (60) SSL certificate problem: self-signed certificate'
    - 'ClientConnectorCertificateError: certificate verify failed'
  - match:
    - 'no route to host'
    - 'network is unreachable'
    - 'ConnectTimeout'
    - 'connection timed out'
    - 'max retries exceeded with url'
    examples:
    - 'OSError: [Errno 113] No route to host'
    - 'OSError: [Errno 101] Network is unreachable'
    - 'urllib3.exceptions.ConnectTimeoutError: Connection to example.com timed out. (connect timeout=5)'
    - 'TimeoutError: [Errno 110] Connection timed out'
    - 'requests.exceptions.ConnectionError: HTTPSConnectionPool(host=''a'', port=443): Max retries exceeded with url: /'
