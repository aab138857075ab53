clouds:
  lab:
    type: kubernetes
    endpoint: https://127.0.0.1:16443
    ca-certificates: [PEM]
  metal:
    type: maas
