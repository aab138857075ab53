package status

import (
	"cmp"
	"iter"
	"strings"

	"jtop/internal/juju"
	"jtop/model"
)

// backing is the filesystem or volume behind a storage instance.
type backing struct {
	status     juju.Status
	info       juju.StorageInfo
	mountpoint string
}

func storageEntities(full *juju.FullStatus) iter.Seq[model.Entity] {
	return func(yield func(model.Entity) bool) {
		filesystems, volumes := backings(full)
		for _, storage := range full.Storage {
			if storage.Tag == "" || storage.Status.Err != nil {
				continue
			}
			if !yield(storageEntity(storage, filesystems[storage.Tag], volumes[storage.Tag])) {
				return
			}
		}
	}
}

// backings indexes filesystems and volumes by the tag of their storage.
func backings(full *juju.FullStatus) (filesystems, volumes map[string]backing) {
	filesystems, volumes = make(map[string]backing, len(full.Filesystems)), make(map[string]backing, len(full.Volumes))
	storageOfVolume := map[string]string{}
	for _, filesystem := range full.Filesystems {
		if filesystem.Storage != nil {
			filesystems[filesystem.Storage.Tag] = backing{filesystem.Status, filesystem.Info, mountpointOf(filesystem)}
			if filesystem.VolumeTag != "" {
				storageOfVolume[filesystem.VolumeTag] = filesystem.Storage.Tag
			}
		}
	}
	for _, volume := range full.Volumes {
		tag := storageOfVolume[volume.Tag]
		if volume.Storage != nil {
			tag = volume.Storage.Tag
		}
		volumes[tag] = backing{status: volume.Status, info: volume.Info}
	}
	return filesystems, volumes
}

func storageEntity(storage *juju.Storage, filesystem, volume backing) model.Entity {
	status := storage.Status
	for _, behind := range [...]juju.Status{filesystem.status, volume.status} {
		if statusRank(behind) > statusRank(status) {
			status = behind
		}
	}
	size := formatMiB(cmp.Or(filesystem.info.SizeMiB, volume.info.SizeMiB))
	return model.Entity{
		Key:      model.Key{Kind: model.Storage, ID: juju.TagID(storage.Tag)},
		Parent:   storageUnit(storage),
		Dying:    isDying(storage.Life),
		Workload: statusOf(status),
		Details:  model.Details{Spec: joinWords(cmp.Or(filesystem.info.Pool, volume.info.Pool), size)},
		Extra: extra(model.Extra{
			StorageType: storageType(storage.Kind), Mountpoint: cmp.Or(filesystem.mountpoint, locationOf(storage)),
		}),
	}
}

func storageType(kind int) string {
	switch kind {
	case juju.BlockStorage:
		return "block"
	case juju.FilesystemStorage:
		return "filesystem"
	}
	return ""
}

// mountpointOf and locationOf pick the same one of several attachments each time.
func mountpointOf(filesystem *juju.Filesystem) (path string) {
	for _, attachment := range filesystem.MachineAttachments {
		path = max(path, attachment.MountPoint)
	}
	for _, attachment := range filesystem.UnitAttachments {
		path = max(path, attachment.MountPoint)
	}
	return path
}

func locationOf(storage *juju.Storage) (path string) {
	for _, attachment := range storage.Attachments {
		path = max(path, attachment.Location)
	}
	return path
}

// statusRank orders the statuses of one piece of storage by how much they say of a failure.
// A message counts, because a provider's error arrives as one on a volume that is still pending.
func statusRank(s juju.Status) int {
	switch {
	case s.Status == "":
		return -1
	case s.Status == "error" && s.Message != "":
		return 3
	case s.Status == "error":
		return 2
	case s.Status != "attached" && s.Status != "detached" && s.Message != "":
		return 1
	}
	return 0
}

func storageUnit(storage *juju.Storage) model.Key {
	tag := storage.OwnerTag
	if !strings.HasPrefix(tag, "unit-") {
		tag = ""
		for attached := range storage.Attachments {
			if tag == "" || attached < tag {
				tag = attached
			}
		}
	}
	return unitKey(juju.TagID(tag))
}
