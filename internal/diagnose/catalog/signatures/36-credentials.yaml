# The cloud's credential.
signatures:
- id: cloud-credential-invalid
  title: The cloud rejects the credential
  tier: cause
  kinds: [log, machine, model, storage]
  key: none
  summary: The cloud does not accept Juju's credential.
  why: >-
    The cloud does not accept the credential that Juju holds. It has likely expired, been revoked or mistyped, or lacks
    a right. Expect Juju to fail to create or remove things there until that is mended.
  check: Try the same credential with the cloud's own client. A wrong clock can also make a good one fail.
  fix:
  - Correct the credential on your client, with juju add-credential or juju autoload-credentials.
  - {say: Then send it to the controller with juju update-credential., when: live}
  - {say: "If there is a controller already, send it there with juju update-credential CLOUD NAME.", when: log}
  values: '(?:credentials for|for cloud) \\?"(?P<cloud>[\w-]+)'
  commands:
  - {run: "juju show-model {model}", when: live}
  - {run: "juju credentials {-c}", when: live}
  - {run: "juju update-credential {cloud}[[ {credential}]] {-c}", when: live}
  - {run: juju credentials --client, when: log}
  rules:
  - match:
    - 'credential (?:\\?"[^"]+" )?(?:is )?not valid'
    - 'credential for new model is not valid'
    - 'credential (?:\S+ )?invalid for'
    - 'cloud denied access'
    - 'ensure the credentials are correct'
    - 'validating cloud spec: .*auth-type not supported'
    - '\bAuthFailure\b'
    - 'InvalidClientTokenId'
    - 'UnauthorizedOperation'
    - 'OptInRequired'
    - 'PendingVerification'
    - 'not able to validate the provided access credentials'
    - 'provided credentials could not be validated'
    - 'not authorized to perform(?: this operation|: ec2)'
    - 'AADSTS\d+'
    - 'does not have authorization to perform action'
    - 'SubscriptionNotFound'
    - 'ReadOnlyDisabledSubscription'
    - 'oauth2: cannot fetch token: 40'
    - 'invalid jwt signature'
    - 'googleapi: error 40[13]: (?:required|request had|compute engine api has not been used)'
    - 'requesting token: unauthorised'
    - '(?:ServerError|got error back from server): 401 '
    - 'cannot complete login due to an incorrect user'
    - 'ServerFaultCode: permission to perform this operation was denied'
    - ':8443/1\.0\S* not authorized'
    unless: '%{pull}'
    examples:
    - 'WARNING juju.worker.credentialvalidator cloud credential "aws/admin/default" is not valid'
    - 'ERROR cloud credential for new model is not valid'
    - 'Credential invalid for:'
    - 'cloud denied access: not authorized'
    - Please ensure the credentials are correct. A common mistake is
    - 'Error: failed to create config: validating cloud spec: "empty" auth-type not supported'
    - 'An error occurred (AuthFailure) when calling the DescribeInstances operation'
    - 'api error InvalidClientTokenId: The security token included in the request is invalid.'
    - 'An error occurred (UnauthorizedOperation) when calling the RunInstances operation'
    - 'You are not subscribed to this service. (OptInRequired)'
    - 'Your account is currently being verified. (PendingVerification)'
    - {kind: machine, text: AWS was not able to validate the provided access credentials}
    - The provided credentials could not be validated and
    - {kind: machine, text: You are not authorized to perform this operation. Encoded authorization fai...}
    - 'User: arn:aws:iam::1:user/juju is not authorized to perform: ec2:RunInstances'
    - 'ERROR failed to bootstrap model: AADSTS7000215: Invalid client secret provided.'
    - "The client '0a1b' with object id '0a1b' does not have authorization to perform action"
    - 'Code="SubscriptionNotFound"'
    - 'Code="ReadOnlyDisabledSubscription"'
    - 'ERROR oauth2: cannot fetch token: 400 Bad Request'
    - 'Response: {"error":"invalid_grant","error_description":"Invalid JWT Signature."}'
    - "googleapi: Error 403: Required 'compute.zones.list' permission for 'projects/p1', forbidden"
    - 'googleapi: Error 401: Request had invalid authentication credentials.'
    - 'googleapi: Error 403: Compute Engine API has not been used in project 1 before or it is disabled.'
    - 'caused by: requesting token: Unauthorised URL https://keystone.example.com:5000/v3/auth/tokens'
    - "ERROR ServerError: 401 Unauthorized (Authorization Error: 'Invalid access token: abc')"
    - 'gomaasapi: got error back from server: 401 UNAUTHORIZED (Expired timestamp)'
    - 'ServerFaultCode: Cannot complete login due to an incorrect user name or password.'
    - 'ERROR dialing client: ServerFaultCode: Permission to perform this operation was denied.'
    - 'ERROR Get "https://192.0.2.1:8443/1.0": not authorized'
    counterexamples:
    - 'Failed to pull image "a.azurecr.io/b:1": AADSTS7000222: The provided client secret keys are expired'
  # A charm hears these words too, from its object store or from Keystone. Juju's own error starts with a bare ERROR.
  - match:
    - 'access key id you provided does not'
    - 'request signature we calculated does not match'
    - 'the request you have made requires authentication'
    also:
    - '^ERROR [a-z]+ '
    - '^caused by: '
    kinds: log
    examples:
    - 'ERROR failed to bootstrap model: The AWS Access Key Id you provided does not exist in our records.'
    - 'ERROR failed to bootstrap model: The request signature we calculated does not match the signature you provided.'
    - 'caused by: request returned unexpected status: 401; The request you have made requires authentication.'
    counterexamples:
    - 'ERROR unit.db/0.juju-log The AWS Access Key Id you provided does not exist in our records.'
  - match:
    - 'detecting credentials for .*credentials not found'
    - 'credentials? for cloud \S+ not found'
    - '^ERROR (?:cloud )?credential \\?"[^"]+" not found'
    - 'cannot find credential \S+ for cloud'
    - 'no credential specified'
    title: No credential for the cloud
    summary: Juju has no credential for this cloud.
    why: Juju found no credential for {cloud|this cloud}, or none of the name that was given.
    check: List the credentials, and mind that the client and the controller each keep their own.
    fix: Add one with juju add-credential, or import one with juju autoload-credentials.
    commands: [juju credentials --client, "juju add-credential {cloud} --client"]
    examples:
    - 'ERROR detecting credentials for "aws" cloud provider: credentials not found'
    - 'ERROR loading credentials: credentials for cloud aws not found'
    - 'ERROR credential "default" not found'
    - 'ERROR cannot find credential "default" for cloud "aws"'
    - 'Unable to create model, got error: no credential specified'
    counterexamples:
    - 'ERROR unit.db/0.juju-log credentials not found'
    - WARNING no credentials found in the environment, using those of the client
  - match: 'more than one credential is available'
    title: Several credentials for the cloud
    summary: Juju does not know which credential to use.
    why: There are several credentials for {cloud|this cloud}, and none of them is the default.
    check: List the credentials.
    fix: Name one with --credential.
    commands: [juju credentials --client]
    examples:
    - 'ERROR more than one credential is available. List credentials with:'
  - match: '(?:^ERROR |bootstrap model: |create environ: )authentication failed'
    unless: '%{network}'
    tier: step
    examples:
    - ERROR authentication failed.
    - 'ERROR failed to bootstrap model: authentication failed'
    - 'ERROR cannot create model: failed to create environ: authentication failed.'
    counterexamples:
    - 'ERROR authentication failed caused by: requesting token: dial tcp 192.0.2.4:5000: i/o timeout'
    - 'FATAL: password authentication failed for user "operator"'
  - kinds: model
    statuses: suspended
    tier: status
    examples: [suspended]
