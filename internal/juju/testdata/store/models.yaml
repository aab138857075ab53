controllers:
  prod:
    current-model: admin/web
    models:
      admin/web: {uuid: "0b7e1111", type: iaas}
      admin/db: {uuid: "0b7e1122", type: iaas}
      bob/web: {uuid: 77aa0000, type: iaas}
  jaas:
    current-model: al@corp.com/shop
    models:
      al@corp.com/shop: {uuid: 5b0b0000, type: caas}
      al-corp-com/early: {uuid: ea710000, type: caas}
  k8s:
    models:
      admin/controller: {uuid: cc880000, type: caas}
  fresh:
    models:
      admin/controller: {uuid: cc000000, type: caas}
