package bundle

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jtop/internal/archive"
	"jtop/internal/diagnose/logscan"
	"jtop/internal/prefilter"
)

// role is how a file is read.
type role int

const (
	unread role = iota
	statusFile
	logFile
	objectsFile
	// dateFile is the time at which sos ran.
	dateFile
	// textFile may hold anything: a status, a log, Kubernetes objects, or nothing of Juju's.
	textFile
)

// class is what a file's path says of it.
type class struct {
	role role
	kind logscan.Kind
	// entity is whose log it is, as in logscan.Source. pod and machine are where it was written.
	entity, pod, machine string
	// model is the model or namespace that the path names. Only sos gives the rest.
	controller, owner, model string
	// home is the directory of one machine's or one model's files, or else the file's own.
	home string
	// base is the file's name, less what compression, rotation and sos add.
	base string
	// ownsHome marks a status beside which a collector puts only that model's files.
	ownsHome bool
	// onMachine marks a file from a machine's own directories, all of which are of one model.
	onMachine bool
	// fromRuntime marks a container's log as its runtime stores it, with a prefix on each line.
	fromRuntime bool
}

// layout is one entry of the allow-list: a name that Juju or a collector gives.
type layout struct {
	// pattern matches the end of a path. Its groups are named after the fields of class that they fill.
	pattern *prefilter.Pattern
	class   class
}

const (
	unitTag    = `unit-(?P<unit>[a-z][a-z0-9-]*-\d+)`
	sosKubectl = `[^/]*kubectl_[^/]*?`
	namespace  = `(?:--namespace|-n)_(?P<model>[a-z0-9-]+)_`
	resources  = `(?:pods?|events|pvc|persistentvolumeclaims?|services?|statefulsets?|replicasets?|sc|storageclass(?:es)?)`
	// sosModel is "-m controller:owner/model" and any further options, as sos spells them.
	sosModel = `-m_(?P<controller>[^/_]+(?:_[^/_-][^/_]*)*?)_(?:(?P<owner>[^/_]+)\.)?(?P<model>[a-z0-9][a-z0-9-]*)` +
		`(?:_--[^/]*)?`
	// modelDir is a model's directory in a juju-k8s-crashdump.
	modelDir = `(?P<home>(?P<model>[^/]+))/`
)

func named(pattern string, c class) layout {
	return layout{prefilter.New(`(?:^|/)` + pattern + `$`), c}
}

func logOf(kind logscan.Kind) class { return class{role: logFile, kind: kind} }

var layouts = []layout{
	// Any machine
	named(unitTag+`\.log`, logOf(logscan.AgentLog)),
	named(`machine-(?P<machine>\d+(?:-[a-z]+-\d+)?)\.log`, logOf(logscan.AgentLog)),
	named(`machine-lock\.log`, logOf(logscan.MachineLock)),
	named(`cloud-init(?:-output)?\.log`, logOf(logscan.CloudInit)),
	named(`juju/(?:containeragent|controller-\d+|application-[a-z0-9-]+)\.log`, logOf(logscan.AgentLog)),
	named(`juju/models/(?P<model>[^/]+)-[0-9a-f]{6}\.log`, logOf(logscan.AgentLog)),
	named(`log/pods/(?P<model>[a-z0-9-]+)_(?P<pod>[a-z0-9-]+)_[^/]+/(?P<container>charm)/\d+\.log`,
		class{role: logFile, fromRuntime: true}),

	// juju-crashdump and juju-k8s-crashdump
	named(`juju[-_]status\.(?:txt|yaml)`, class{role: statusFile, ownsHome: true}),
	named(`juju_status_controller\.yaml`, class{role: statusFile}),
	named(`debug[-_]log\.txt`, logOf(logscan.AgentLog)),
	named(`juju-show-status-log/(?P<unit>[a-z][a-z0-9-]*_\d+)`, logOf(logscan.StatusLog)),
	named(modelDir+`status-log/`+unitTag+`\.txt`, logOf(logscan.StatusLog)),
	named(modelDir+`pod/(?P<pod>[a-z0-9.-]+)\.log`, class{role: logFile}),
	named(modelDir+resources+`/describe-[^/]+\.txt`, class{role: objectsFile}),

	// sos
	named(`sos_commands/date/date(?:_--utc)?`, class{role: dateFile}),
	named(`sos_commands/[^/]+/juju_status_`+sosModel, class{role: statusFile}),
	named(`sos_commands/[^/]+/juju_debug-log_`+sosModel, logOf(logscan.AgentLog)),
	named(`sos_commands/[^/]+/juju_(?:-v_)?status(?:_-[^/]*)?`, class{role: statusFile}),
	named(`sos_commands/[^/]+/juju_(?:-v_)?debug-log(?:_-[^/]*)?`, logOf(logscan.AgentLog)),
	named(sosKubectl+`get_-o_json_(?:`+namespace+`|--all-namespaces_true_)?`+resources, class{role: objectsFile}),
	named(sosKubectl+namespace+`describe_`+resources+`_[^/_]+`, class{role: objectsFile}),
	named(sosKubectl+namespace+`logs_(?P<pod>[a-z0-9.-]+)(?:_-c_(?P<container>[a-z0-9-]+))?`, class{role: logFile}),

	// CI
	named(`(?P<model>[^/]+)-juju-debug\.log`, logOf(logscan.AgentLog)),
	named(`juju-status-logs-`+unitTag+`\.txt`, logOf(logscan.StatusLog)),
	named(`kubectl-logs-[a-z][a-z0-9-]*-[a-z0-9]+\.txt`, class{role: textFile}), // an application, and a container
}

var (
	// suffixes are what compression, logrotate and sos put after a name.
	suffixes = regexp.MustCompile(`(\.log)(?:[.-][\d-]+)?(?:\.(?:gz|xz|zst|bz2))?$|\.(?:gz|xz|zst|bz2)$`)
	// rotation is what Juju puts in a name, as in "unit-db-0-2020-01-30T12-15-51.874.log".
	rotation = regexp.MustCompile(`-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}\.log$`)
	// machineRoot ends at the directory that stands for a machine's "/".
	machineRoot  = regexp.MustCompile(`^(.*/|)(var/log|sos_commands|juju-show-status-log)/`)
	crashdumpDir = regexp.MustCompile(`(?:^|/)(?:(\d+)/baremetal|(\d+/(?:lxd|kvm)/\d+))$`)
	podVarLog    = regexp.MustCompile(`(?:^|/)` + modelDir + `pod/(?P<pod>[a-z0-9.-]+)-var-log/`)
	unitPod      = regexp.MustCompile(`^[a-z][a-z0-9-]*-\d+$`)
)

// classify says how a file is to be read. Its role is unread unless it is on the allow-list or the user named it.
func classify(m archive.Member) class {
	if isPrivate(m.Name) {
		return class{}
	}
	name := usualPath(m.Path)
	text := prefilter.NewText(name)
	for _, l := range layouts {
		if l.pattern.Matches(text) {
			return l.classOf(name)
		}
	}
	if m.Name == "" || isLooseText(m) {
		return class{role: textFile, home: path.Dir(name), base: path.Base(name)}
	}
	return class{}
}

// EntityOf is the unit, machine or pod whose log a path names, or "".
func EntityOf(name string) string {
	return classify(archive.Member{Path: filepath.ToSlash(name)}).entity
}

// usualPath is where a file would be if it had not been compressed, rotated, or cut to its tail by sos.
// The tail of /var/log/juju/unit-db-0.log is sos_strings/juju/var.log.juju.unit-db-0.log.tailed.
func usualPath(name string) string {
	name, isTail := strings.CutSuffix(name, ".tailed")
	if top, rest, inStrings := strings.Cut(name, "sos_strings/"); isTail && inStrings {
		name = top + "sos_commands/" + rest
		if log, ok := strings.CutPrefix(path.Base(rest), "var.log."); ok {
			name = top + "var/log/" + strings.NewReplacer("juju.models.", "juju/models/", "juju.", "juju/").Replace(log)
		}
	}
	dir, base := path.Split(name)
	if !strings.Contains(base, ".") {
		return name
	}
	return dir + rotation.ReplaceAllString(suffixes.ReplaceAllString(base, "$1"), ".log")
}

func (l layout) classOf(name string) class {
	pattern := l.pattern.Regexp()
	match := pattern.FindStringSubmatchIndex(name)
	group := func(field string) string { return string(pattern.ExpandString(nil, "$"+field, name, match)) }
	c := l.class
	c.base, c.home = path.Base(name), path.Dir(name)
	c.controller, c.owner, c.model, c.pod = group("controller"), group("owner"), group("model"), group("pod")
	if root := machineRoot.FindStringSubmatch(name); root != nil {
		c.home, c.onMachine = path.Clean(root[1]), root[2] != "sos_commands"
	}
	if home := pattern.SubexpIndex("home"); home > 0 {
		c.home = name[:match[2*home+1]]
	}
	if inPod := podVarLog.FindStringSubmatchIndex(name); inPod != nil {
		c.home, c.model, c.pod = name[:inPod[3]], name[inPod[4]:inPod[5]], name[inPod[6]:inPod[7]]
	}
	if dir := crashdumpDir.FindStringSubmatch(c.home); dir != nil {
		c.machine = cmp.Or(dir[1], dir[2])
	}
	c.entity = cmp.Or(unitOf(group("unit")), strings.ReplaceAll(group("machine"), "-", "/"))
	switch {
	case c.role != logFile || c.entity != "":
	case c.kind == logscan.Paste:
		c.kind, c.entity = podLog(c.pod, group("container"))
	case c.pod != "":
		_, c.entity = podLog(c.pod, "")
	case c.model == "" && c.kind != logscan.AgentLog:
		c.entity = c.machine
	}
	return c
}

// podLog says what a pod's log is, and whose. With no container, it is the log of them all.
func podLog(pod, container string) (logscan.Kind, string) {
	switch {
	case unitPod.MatchString(pod) && slices.Contains([]string{"", "charm"}, container):
		return logscan.AgentLog, unitOf(pod)
	case container == "api-server" && strings.HasPrefix(pod, "controller-"), container == "juju-operator":
		return logscan.AgentLog, "pod/" + pod
	}
	return logscan.WorkloadLog, "pod/" + pod
}

// unitOf turns "my-app-0" or "my-app_0" into "my-app/0".
func unitOf(name string) string {
	last := strings.LastIndexAny(name, "-_")
	if last < 0 {
		return ""
	}
	return name[:last] + "/" + name[last+1:]
}
