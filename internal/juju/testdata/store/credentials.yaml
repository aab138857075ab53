credentials:
  lab:
    default-credential: bearer
    default-region: localhost
    bearer:
      auth-type: oauth2
      Token: planted-bearer
    cert:
      auth-type: clientcertificate
      ClientCertificateData: PEM
      ClientKeyData: planted-key
