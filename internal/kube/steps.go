package kube

import (
	"cmp"
	"slices"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

// The steps of a bootstrap, in order.
const (
	namespaceStep = iota
	serviceStep
	claimStep
	schedulingStep
	imagesStep
	podStep
	apiStep
)

// StepsBeforeNamespace returns the steps of a bootstrap whose namespace has been awaited since a time.
// Watch gives them from then on, and starts the last, "API", which only the controller's answer can finish.
func StepsBeforeNamespace(since time.Time) []model.Step {
	return []model.Step{
		namespaceStep:  {Name: "namespace", Started: since},
		serviceStep:    {Name: "service address"},
		claimStep:      {Name: "claim"},
		schedulingStep: {Name: "scheduling"},
		imagesStep:     {Name: "images"},
		podStep:        {Name: "pod"},
		apiStep:        {Name: "API"},
	}
}

// steps reads a bootstrap's progress from its objects. before is the previous reading, if any.
func (s *store) steps(namespaceCreated time.Time, before []model.Step) []model.Step {
	for _, o := range []object{s.objects[services][controllerService], s.objects[pods][controllerPod]} {
		if namespaceCreated.IsZero() && o != nil { // the credentials may not read the namespace
			namespaceCreated = o.meta().Created
		}
	}
	steps := StepsBeforeNamespace(namespaceCreated)
	steps[namespaceStep].Finished = namespaceCreated

	if e, _, ok := s.entity(ref{services, controllerService}); ok {
		readStep(&steps[serviceStep], &e, e.Address)
	}
	p, claimName := lookup[*pod](s, pods, controllerPod), controllerClaim
	if p != nil && len(p.claims()) > 0 {
		claimName = p.claims()[0]
	}
	claim, _, hasClaim := s.entity(ref{claims, claimName})
	if hasClaim {
		readStep(&steps[claimStep], &claim, claim.Spec)
	}
	pod, _, hasPod := s.entity(ref{pods, controllerPod})
	if hasPod {
		readPodSteps(steps, &pod, p)
	}
	for i, step := range before {
		if !step.Finished.IsZero() && !steps[i].Finished.IsZero() { // restarts and later writes move the objects' times
			steps[i].Finished = step.Finished
		}
	}
	chain(steps)
	// Scheduling normally starts once the claim is bound. It starts with the pod instead if there is no claim, if the
	// claim binds only after scheduling (WaitForFirstConsumer), or if the pod could not even be created.
	startsWithPod := !hasClaim || claim.Workload.Value == "waiting" || p == nil
	step := &steps[schedulingStep]
	if hasPod && startsWithPod && step.Started.IsZero() {
		step.Started = pod.Workload.Since
	}
	for i := range steps {
		if steps[i].Started.IsZero() {
			steps[i].Detail = ""
		}
	}
	return steps
}

func readStep(step *model.Step, e *model.Entity, outcome string) {
	step.Subject, step.Detail = e.Key, e.Workload.Message
	if e.Condition() == model.Ready {
		step.Detail, step.Finished = outcome, e.Workload.Since
	}
}

// readPodSteps fills in scheduling, images and pod. p is nil for a pod that could not be created.
func readPodSteps(steps []model.Step, e *model.Entity, p *pod) {
	for i := schedulingStep; i <= podStep; i++ {
		steps[i].Subject, steps[i].Detail = e.Key, e.Workload.Message
	}
	if p == nil {
		return
	}
	if p.Spec.Node != "" || len(p.statuses()) > 0 {
		steps[schedulingStep].Detail = e.Spec
		steps[schedulingStep].Finished = clock.Later(p.Metadata.Created, p.condition("PodScheduled").Since)
	}
	if !p.awaitsImage("") {
		pulled := steps[schedulingStep].Finished
		for _, status := range p.statuses() {
			pulled = clock.Later(pulled, status.firstKnownStart())
		}
		steps[imagesStep].Detail, steps[imagesStep].Finished = "", pulled
	}
	readStep(&steps[podStep], e, e.Address)
}

// chain starts each step as the one before it ends. A step that was not seen to end did so before any later one.
func chain(steps []model.Step) {
	var next time.Time
	for i := range slices.Backward(steps) {
		step := &steps[i]
		if !next.IsZero() && (step.Finished.IsZero() || step.Finished.After(next)) {
			if step.Finished.IsZero() {
				step.Detail = ""
			}
			step.Finished = next
		}
		next = cmp.Or(steps[i].Finished, next)
	}
	steps[namespaceStep].Started = steps[namespaceStep].Finished
	for i := serviceStep; i <= apiStep; i++ {
		steps[i].Started = steps[i-1].Finished
	}
}
