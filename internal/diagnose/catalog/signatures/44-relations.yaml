# Relations that Juju cannot keep up, within a model and between models.
signatures:
- id: cross-model-relation-broken
  title: A cross-model relation is broken
  tier: cause
  kinds: [log, saas, application, unit]
  key: "{saas}"
  summary: The offer is gone or refused, or its two sides disagree.
  why: >-
    The two sides of a cross-model relation no longer agree. The offer was removed, access to it was revoked, or the
    other controller cannot be reached.
  check: List the offers in the offering model, and the relations in both models.
  fix: >-
    Resume a suspended relation from the offering model. If the offer was made again, remove the SAAS here and consume
    it again.
  values: 'remove-saas (?P<saas>%{name})'
  commands:
  - &relations juju status {-m} --relations
  - &find-offers juju find-offers[[ {controller}:]]
  rules:
  - match:
    - 'cannot (?:delete|remove) (?:application )?offer'
    - 'offer has \d+ relations?'
    - 'it has \d+ offer'
    - 'is used by \d+ (?:consumer|offer)'
    summary: The offer is still in use from another model.
    why: >-
      The offer cannot go while another model is related to it. If that model is already gone, its relation was left
      behind here.
    fix: Remove the relation from the consuming model first. If that model is gone, use juju remove-offer --force.
    commands: ["juju offers {-m}"]
    examples:
    - 'Unable to delete offer, got error: cannot delete application offer "db": offer'
    - 'ERROR cannot remove offer "admin/m.db"'
    - 'ERROR offer has 2 relations'
    - 'ERROR removing application db failed: cannot remove application "0a1b", it has 1 offer(s)'
    - 'ERROR cannot destroy application "db": application is used by 1 offer(s)'
    - 'ERROR cannot destroy application "db": application is used by 2 consumers'
  - match: 'unable to integrate two cross model applications'
    summary: Both ends of the relation are offers from other models.
    why: A relation needs at least one application of this model, and both of these are offers from elsewhere.
    fix: Make the relation in one of the offering models, by consuming the other offer there.
    examples:
    - 'ERROR adding relation between endpoints "a" and "b": unable to integrate two cross model applications together'
  - match:
    - 'has been removed from the remote model'
    - 'offer has been removed'
    - '(?:remote offer|saas application) \S+ is terminated'
    - 'saas application (?:\\?"[^"]+" )?already exists'
    - 'saas application called \S+ from a different model already exists'
    commands: &remove-saas
    - *relations
    - *find-offers
    - {run: "juju remove-saas {-m} {saas}", destroys: "every relation to {saas|the offer} in this model"}
    examples:
    - 'ERROR saas application called "certs" from a different model already exists'
    - ERROR Offer "db" has been removed from the remote model.
    - {kind: saas, text: offer has been removed}
    - 'ERROR cannot add relation "a:db b:db": remote offer b is terminated'
    - 'ERROR cannot add relation "a:db b:db": saas application "b" is terminated'
    - 'Unable to consume remote offer, got error: cannot add saas application: saas application already exists'
  - match:
    - 'not associated with an offer'
    - '\boffer \\?"[^"]+" not found'
    - 'saas application \\?"[^"]+" not found'
    - 'cannot (?:connect to external controller|open facade to remote model)'
    - 'cannot resume relation'
    - '(?:publishing relation|watching status for offer)\b.*(?:discharge required|permission denied|macaroon)'
    - 'subnet \S+ not in firewall whitelist'
    examples:
    - 'ERROR cannot set suspend status for "a:db b:db" which is not associated with an offer'
    - ERROR application offer "admin/db.mysql" not found
    - ERROR saas application "db" not found
    - 'cannot connect to external controller: unable to connect to API'
    - 'cannot open facade to remote model: i/o timeout'
    - 'ERROR cannot resume relation "a:db b:db" where user "bob" does not have consume permission'
    - 'publishing relation change to remote model 0a1b: discharge required'
    - 'publishing relation change to remote model 0a1b: permission denied'
    - 'watching status for offer: verification failed: macaroon not found in storage'
    - 'subnet 192.0.2.0/24 not in firewall whitelist'
  - match: 'creating remote secret client'
    kinds: [log, exception, unit]
    examples:
    - 'ops.model.ModelError: ERROR creating remote secret client: redirection to alternative server required'
  - match: 'error in remote application worker'
    unless:
    - 'connection is shut ?down'
    - 'context canceled'
    kinds: log
    tier: step
    examples:
    - 'ERROR juju.worker.remoterelations error in remote application worker for db: cannot get discharge'
    counterexamples:
    - 'error in remote application worker for db: connection is shut down'
    - 'error in remote application worker for db: context canceled'
  # A SAAS repeats the status of the application that is offered.
  - match: '^hook failed'
    kinds: saas
    title: The offered application has failed
    summary: A hook has failed in the application behind this offer.
    why: A hook has failed in the application behind this offer. The relation itself may be sound.
    check: Look at that application in the offering model.
    fix: Repair it there. Nothing in this model can.
    commands: [*relations]
    examples:
    - 'hook failed: "config-changed"'
  - kinds: saas
    statuses: [terminated, error, suspended]
    tier: status
    commands: *remove-saas
    examples:
    - {status: terminated, text: ''}

- id: relation-down
  title: A relation is down
  tier: certain
  kinds: [application, saas]
  statuses: error
  summary: The relation carries no data, whatever its units say.
  why: >-
    Juju reports the relation as in error, suspended or broken, so it carries no data, even while the units at both ends
    are active.
  check: Read the relation's message, in the last table of juju status --relations.
  fix: Repair what the message names. If the relation does not recover, remove it and relate the applications again.
  commands:
  - *relations
  - juju debug-log {-m} --replay --no-tail --level WARNING
  # A relation is no entity, so jtop writes these messages itself.
  rules:
  - match: '^relation .* with (?P<other>.*): error$'
    title: A relation is in error
    why: >-
      Juju cannot keep up the relation[[ of {id} with {other}]], so data may not cross it, even while the units at both
      ends are active.
    examples:
    - 'relation db with mysql: error'
  - match: '^relation .* with (?P<other>.*): suspended$'
    title: A relation is suspended
    why: >-
      The relation[[ of {id} with {other}]] is suspended, and carries no data until it is resumed. Juju does that to a
      cross-model relation when the offer's owner asks, or when access to the offer is revoked.
    fix: >-
      In the offering model, find the relation's id with juju offers, grant access again if it was revoked, and give
      that id to juju resume-relation.
    examples:
    - 'relation db with mysql: suspended'
  - match: '^relation .* with (?P<other>.*): broken$'
    title: A relation is broken
    summary: The relation has ended, and is still in the model.
    why: >-
      The relation[[ of {id} with {other}]] has ended and is still in the model. That is brief when a relation is
      removed.
    check: If it lasts, look at both ends for a unit whose agent is lost or whose hook has failed.
    fix: Repair that unit, so that Juju can finish. Relate the applications again if they still need each other.
    examples:
    - 'relation db with mysql: broken'
