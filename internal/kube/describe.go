package kube

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// described is what kubectl describe says of one object, by an allow-list of its fields.
type described struct {
	line int
	// fields are the values at the top level.
	fields              map[string]string
	labels, annotations map[string]string
	containers          []*describedContainer
	conditions          []condition
	claims              []string
	events              []describedEvent
}

type describedContainer struct {
	containerStatus
	isInit bool
	ports  string
}

type describedEvent struct {
	line                  int
	kind, reason, message string
	// age is that of the last repeat, and span that of the first.
	age, span time.Duration
}

var (
	// heading names the sections at the top level. Any other line at the margin continues a message.
	heading = regexp.MustCompile(`^(Name|Namespace|Node|Start Time|CreationTimestamp|Labels|Annotations|Status|Reason|` +
		`Message|IP|IPs|Controlled By|Termination Grace Period|Init Containers|Containers|Ephemeral Containers|` +
		`Readiness Gates|Conditions|Volumes|QoS Class|Events|StorageClass|Volume|Finalizers|Capacity|Used By|Selector|` +
		`Type|External Name|External IPs|Desired LoadBalancer IP|LoadBalancer Ingress|Port|Replicas|Update Strategy|` +
		`Pods Status|Pod Template|Volume Claims|Data):(?: +|$)`)
	// eventRow is "Warning  BackOff  5m (x5 over 6m)  kubelet  message". Newer clients put a container before the message.
	eventRow = regexp.MustCompile(`^(Normal|Warning) +(\S+) +(\S+)(?: \(x\d+ over (\S+)\))? +` +
		`(?:\S+(?: \S+)?  +)?(?:spec\.\w+\{[\w-]+\}: )?(.*)`)
	agePart = regexp.MustCompile(`(\d{1,4})([ydhms])`)
	// jujusKey matches the labels and annotations that metadata has. Others can hold a whole manifest.
	jujusKey = regexp.MustCompile(
		`^((?:[\w.]*juju[\w./-]*|(?:app|volume|volume\.beta)\.kubernetes\.io/[\w-]+))(?:=|: )(\S+)$`)
)

// describeReader reads descriptions line by line.
type describeReader struct {
	all []*described
	// section is the last heading, and state the container's state that the deepest lines are about.
	section string
	state   *stateDetail
}

func readDescriptions(text string) []SavedObject {
	var r describeReader
	number := 0
	for line := range strings.Lines(text) {
		number++
		r.read(number, strings.TrimRight(line, " \n"))
	}
	var objects []SavedObject
	for _, d := range r.all {
		if kind, known := d.resource(); known {
			objects = append(objects, SavedObject{Namespace: d.fields["Namespace"], Line: d.line, resource: kind, described: d})
		}
	}
	return objects
}

func (r *describeReader) read(number int, line string) {
	match := heading.FindStringSubmatch(line)
	if match != nil && match[1] == "Name" {
		r.all = append(r.all, &described{
			line: number, fields: map[string]string{}, labels: map[string]string{}, annotations: map[string]string{},
		})
	}
	if len(r.all) == 0 {
		return
	}
	d, text := r.all[len(r.all)-1], strings.TrimLeft(line, " ")
	if match != nil {
		r.section, text = strings.Clone(match[1]), line[len(match[0]):]
		d.addField(r.section, text)
	}
	switch r.section {
	case "Labels":
		addKey(d.labels, text)
	case "Annotations":
		addKey(d.annotations, text)
	case "Init Containers", "Containers":
		r.readContainer(d, len(line)-len(text), text)
	case "Conditions":
		if cells := strings.Fields(text); len(cells) >= 2 {
			d.conditions = append(d.conditions, condition{Type: cells[0], Status: cells[1]})
		}
	case "Volumes":
		if name, value := cutField(text); name == "ClaimName" {
			d.claims = append(d.claims, value)
		}
	case "Events":
		if row := eventRow.FindStringSubmatch(text); row != nil {
			age := parseAge(row[3])
			d.events = append(d.events, describedEvent{number, row[1], row[2], row[5], age, max(age, parseAge(row[4]))})
		}
	}
}

func (d *described) addField(name, value string) {
	switch {
	case name == "Port": // a service has a line for each
		d.fields[name] = joinFacts(d.fields[name], value)
	case value == "<none>", name == "Annotations":
		d.fields[name] = ""
	default:
		d.fields[name] = value
	}
}

func addKey(keys map[string]string, text string) {
	if match := jujusKey.FindStringSubmatch(text); match != nil {
		keys[match[1]] = match[2]
	}
}

func cutField(text string) (name, value string) {
	name, value, _ = strings.Cut(text, ":")
	return name, strings.TrimSpace(value)
}

// readContainer goes by indentation: a container's name, its fields, and the details of its state.
// Whatever is under any other field, such as Environment, is passed over.
func (r *describeReader) readContainer(d *described, indent int, text string) {
	name, value := cutField(text)
	switch {
	case indent == 2 && text == name+":":
		isInit := r.section == "Init Containers"
		d.containers = append(d.containers, &describedContainer{containerStatus: containerStatus{Name: name}, isInit: isInit})
		r.state = nil
	case indent == 4 && len(d.containers) > 0:
		r.state = d.containers[len(d.containers)-1].addField(name, value)
	case indent == 6 && r.state != nil:
		r.state.addField(name, value)
	}
}

// addField returns the state that the field opens, if it opens one.
func (c *describedContainer) addField(name, value string) *stateDetail {
	switch name {
	case "Image":
		c.Image = value
	case "Image ID":
		c.ImageID = value
	case "Port", "Ports":
		c.ports = value
	case "Ready":
		c.Ready = value == "True"
	case "Restart Count":
		c.Restarts, _ = strconv.Atoi(value) // none, if it cannot be read
	case "State":
		return c.State.open(value)
	case "Last State":
		return c.Last.open(value)
	}
	return nil
}

func (s *containerState) open(name string) *stateDetail {
	detail := new(stateDetail)
	switch name {
	case "Waiting":
		s.Waiting = detail
	case "Running":
		s.Running = detail
	case "Terminated":
		s.Terminated = detail
	}
	return detail
}

func (s *stateDetail) addField(name, value string) {
	switch name {
	case "Reason":
		s.Reason = value
	case "Message":
		s.Message = value
	case "Exit Code":
		s.ExitCode, _ = strconv.Atoi(value) // none, if it cannot be read
	case "Started":
		s.Started = parseDescribedTime(value)
	case "Finished":
		s.Finished = parseDescribedTime(value)
	}
}

func parseDescribedTime(text string) time.Time {
	at, _ := time.Parse(time.RFC1123Z, text) // zero, if it cannot be read
	return at.UTC()
}

// parseAge reads "2d3h". It gives 0 for "<unknown>".
func parseAge(text string) (age time.Duration) {
	const day = 24 * time.Hour
	units := map[string]time.Duration{"y": 365 * day, "d": day, "h": time.Hour, "m": time.Minute, "s": time.Second}
	for _, part := range agePart.FindAllStringSubmatch(text, 2) {
		count, _ := strconv.Atoi(part[1]) // it is a few digits
		age += time.Duration(count) * units[part[2]]
	}
	return age
}
