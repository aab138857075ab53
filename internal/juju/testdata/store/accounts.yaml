controllers:
  prod:
    user: admin@local
    password: planted-password
  jaas:
    user: al@corp.com
    access-token: planted-token
  fresh:
    user: admin
    password: 12345678
