package bundle

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jtop/internal/archive"
)

// Outside the collectors' layouts, a file is allowed by the words of its name. Digits and punctuation divide words.

func words(list string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[^a-z])(?:` + list + `)(?:[^a-z]|$)`)
}

// directories matches a path that goes through one of them.
type directories []string

func (d directories) hold(name string) bool {
	name = "/" + name
	return slices.ContainsFunc(d, func(directory string) bool { return strings.Contains(name, directory) })
}

var (
	// Nothing at all is read in these: they hold agents' passwords, charms' source and the like.
	privateDirs = directories{
		"/etc/", "/var/lib/", "/run/cloud-init/", "/juju-show-unit/", "/.git/", "/.ssh/", "/.kube/",
		"/.local/share/juju/", "/site-packages/", "/node_modules/",
	}
	// In these, only what a layout names is read.
	systemDirs = directories{
		"/var/", "/run/", "/proc/", "/sys/", "/usr/", "/opt/", "/snap/", "/lib/", "/boot/", "/dev/", "/srv/",
		"/sos_commands/", "/sos_logs/", "/sos_reports/", "/sos_strings/",
		"/baremetal/", "/journalctl/", "/juju_introspection/", "/status-log/", "-var-log/", "/deployment/",
		"/config/", "/configmap/", "/configmaps/", "/secret/", "/secrets/", "/credentials/",
	}
	// machineDirs are the rest of a machine's files. Elsewhere, names such as "home" and "lxd" hold people's logs.
	machineDirs = regexp.MustCompile(`(?:^|/)(?:sosreport-[^/]*/(?:home|root|tmp)|\d+/(?:lxd|kvm)/\d+)/`)

	secretWords = words(`secrets?|credentials?|creds|passwords?|passwd|tokens?|keys?|cookies|accounts|auth|audit|` +
		`config|configs|configmaps?|kubeconfig|conf|env|environment|sensitive|tfvars|tfstate|ketall|` +
		`pass|user-?data|db-dump|dump-db|export-bundle|show-unit|show-controller|relation-data|cluster-info-dump`)
	// otherWords are of files that say nothing of a model's health, or say it a second time.
	otherWords   = words(`charmcraft|logsink|juju-status-logs-(?:model|application)`)
	textWords    = words(`juju|status|logs?|debug|debuglog|bootstrap|deploy|output|console|errors?|traceback|pytest`)
	statusWords  = words(`status`)
	clusterWords = words(`kubectl|describe|pods?|events|pvcs?|services|svc|statefulsets|replicasets`)
	// jobStep is how GitHub names the log of a job, or of one of its steps.
	jobStep        = regexp.MustCompile(`^-?\d+_.+\.txt$`)
	collectorsName = regexp.MustCompile(`sosreport|sos-collector|crashdump`)
)

// isPrivate takes a path within an input, so that where the user keeps a bundle does not matter.
func isPrivate(name string) bool { return privateDirs.hold(name) }

func isInSystem(m archive.Member) bool {
	return systemDirs.hold(m.Name) || machineDirs.MatchString(path.Base(inputOf(m))+"/"+m.Name)
}

func inputOf(m archive.Member) string { return strings.TrimSuffix(m.Path, m.Name) }

// isLooseText reports whether a file is named as people name a status, a log or kubectl's output.
func isLooseText(m archive.Member) bool {
	if isInSystem(m) {
		return false
	}
	base := path.Base(usualPath(m.Name))
	isResourceFork := strings.HasPrefix(base, "._") // macOS puts one beside each file that it packs
	if isResourceFork || secretWords.MatchString(base) || otherWords.MatchString(base) {
		return false
	}
	switch strings.ToLower(path.Ext(base)) {
	case ".log":
		return true
	case ".txt", ".out", "":
		return textWords.MatchString(base) || clusterWords.MatchString(base) || jobStep.MatchString(base)
	case ".json":
		return statusWords.MatchString(base) || clusterWords.MatchString(base)
	case ".yaml", ".yml":
		return statusWords.MatchString(base)
	}
	return false
}

// mayEnter reports whether an archive inside a bundle may be part of it, and is no charm, resource or backup.
func mayEnter(m archive.Member) bool {
	base := path.Base(m.Name)
	switch {
	case isPrivate(m.Name), strings.HasPrefix(base, "._"), strings.HasPrefix(base, "juju-backup"):
		return false
	case collectorsName.MatchString(base):
		return true
	}
	return !isInSystem(m) && !isNamedForSecrets(base)
}

// isNamedForSecrets lets pass the artifacts of a job such as "test-secrets-logs".
func isNamedForSecrets(base string) bool {
	return secretWords.MatchString(base) && !textWords.MatchString(base)
}
