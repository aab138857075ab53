package kube

import (
	"fmt"
	"net/url"

	"jtop/model"
)

// resource is one of the kinds that are listed and watched. Those before events make up the first listing.
type resource int

const (
	pods resource = iota
	services
	claims
	statefulSets
	replicaSets
	events
	storageClasses
	resourceCount
)

type description struct {
	group, plural string
	kind          model.Kind
	new           func() object
}

func (r resource) describe() description {
	return [...]description{
		pods:           {"/api/v1", "pods", model.Pod, func() object { return new(pod) }},
		services:       {"/api/v1", "services", model.Service, func() object { return new(service) }},
		claims:         {"/api/v1", "persistentvolumeclaims", model.PVC, func() object { return new(claim) }},
		statefulSets:   {"/apis/apps/v1", "statefulsets", "", func() object { return new(statefulSet) }},
		replicaSets:    {"/apis/apps/v1", "replicasets", "", func() object { return new(replicaSet) }},
		events:         {"/api/v1", "events", "", func() object { return new(event) }},
		storageClasses: {"/apis/storage.k8s.io/v1", "storageclasses", "", func() object { return new(storageClass) }},
	}[r]
}

func (r resource) request(namespace, verb string, query url.Values) request {
	d := r.describe()
	if r == storageClasses {
		return request{path: d.group + "/" + d.plural, query: query, action: verb + " " + d.plural}
	}
	if r == events {
		query.Set("fieldSelector", eventSelector())
	}
	return request{
		path:   d.group + "/namespaces/" + url.PathEscape(namespace) + "/" + d.plural,
		query:  query,
		action: fmt.Sprintf("%s %s in namespace %q", verb, d.plural, namespace),
	}
}
