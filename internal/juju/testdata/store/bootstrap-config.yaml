controllers:
  fresh:
    controller-config: {api-port: 17070}
    controller-model-uuid: cc000000
    cloud: lab
    type: kubernetes
    credential: cert
    endpoint: https://127.0.0.1:16443
