current-controller: prod
controllers:
  prod:
    uuid: 6f1c0000
    api-endpoints: ['127.0.0.1:17070', '[::1]:17070']
    agent-version: 3.6.14
    controller-machine-count: 1
    proxy-config: {}
  jaas:
    uuid: 1aa50000
    api-endpoints: ['localhost:443/jimm']
    ca-cert: ""
    oidc-login: true
  k8s:
    uuid: 88880000
    api-endpoints: []
    proxy-config:
      type: kubernetes-port-forward
      config:
        api-host: https://127.0.0.1:16443
        namespace: controller-k8s
        remote-port: "17070"
        service: controller-service
        service-account-token: planted-tunnel
  fresh:
    uuid: f4e50000
    api-endpoints: []
    cloud: lab
