package status

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jtop/internal/juju"
	"jtop/internal/status/table"
	"jtop/model"
)

// unprovisioned stands in for the instance id of a machine that has none.
const unprovisioned = "pending"

func statusOf(s juju.Status) model.Status {
	return model.Status{Value: s.Status, Message: s.Message, Since: s.Since.UTC()}
}

// failedRelation is the id of the relation whose hook has failed. Juju shows that failure on the workload.
func failedRelation(workload juju.Status) string {
	if workload.Status != "error" {
		return ""
	}
	return workload.Data.RelationID
}

func isDying(life string) bool { return life == "dying" || life == "dead" }

func unitKey(name string) model.Key {
	if name == "" {
		return model.Key{}
	}
	return model.Key{Kind: model.Unit, ID: name}
}

func appKey(name string) model.Key { return model.Key{Kind: model.Application, ID: name} }

func appOfUnit(name string) string {
	app, _, _ := strings.Cut(name, "/")
	return app
}

func providerID(instanceID string) string {
	if instanceID == unprovisioned {
		return ""
	}
	return instanceID
}

func cloudAndRegion(cloud, region string) string {
	if region == "" {
		return cloud
	}
	return cloud + "/" + region
}

// charmURL is empty for a bare name, which is all that the juju command prints of a charm from Charmhub.
func charmURL(charm string) string {
	if !strings.Contains(charm, ":") {
		return ""
	}
	return charm
}

// splitCharmURL returns "mysql" and "240" for "ch:amd64/jammy/mysql-240". A URL may lack the revision.
func splitCharmURL(url string) (name, revision string) {
	name = url[strings.LastIndexAny(url, ":/")+1:]
	if i := strings.LastIndexByte(name, '-'); i > 0 && table.IsNumber(name[i+1:]) {
		return name[:i], name[i+1:]
	}
	return name, ""
}

func channelAndRevision(channel, revision string) string {
	switch {
	case revision == "":
		return channel
	case channel == "":
		return "rev " + revision
	}
	return channel + " rev " + revision
}

// upgradeTo is the revision in the URL of a newer charm, or the URL if it has none.
func upgradeTo(url string) string {
	_, revision := splitCharmURL(url)
	return cmp.Or(revision, url)
}

// zoneAsHardware writes a zone as Juju does in a machine's hardware.
func zoneAsHardware(zone string) string {
	if zone == "" {
		return ""
	}
	if strings.Contains(zone, " ") {
		zone = strconv.Quote(zone)
	}
	return "availability-zone=" + zone
}

// storeOfOffer is the controller in an offer's URL, which names none if it is the model's own.
func storeOfOffer(url string) string {
	if url == "" {
		return ""
	}
	if store, _, named := strings.Cut(url, ":"); named {
		return store
	}
	return "local"
}

// extra is nil if there is nothing in it.
func extra(x model.Extra) *model.Extra {
	if x == (model.Extra{}) {
		return nil
	}
	return new(x)
}

// joinSorted makes a list read the same in whatever order it was sent. It leaves the list alone.
func joinSorted(items []string) string {
	natural := func(a, b string) int { return model.Key{ID: a}.Compare(model.Key{ID: b}) }
	if !slices.IsSortedFunc(items, natural) {
		items = slices.SortedFunc(slices.Values(items), natural)
	}
	return strings.Join(items, ",")
}

// joinWords joins those of the words that are not empty.
func joinWords(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func formatMiB(size uint64) string {
	switch {
	case size == 0:
		return ""
	case size < 1024:
		return strconv.FormatUint(size, 10) + " MiB"
	}
	return strings.TrimSuffix(strconv.FormatFloat(float64(size)/1024, 'f', 1, 64), ".0") + " GiB"
}
