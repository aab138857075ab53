package document

import (
	"cmp"
	"strings"

	"jtop/internal/juju"
)

func (p *printedStatus) addStorage(full *juju.FullStatus) {
	byID := map[string]*juju.Storage{}
	for _, entry := range p.Storage.Instances {
		if byID[entry.name] != nil {
			continue
		}
		storage := &juju.Storage{
			Tag:         "storage-" + strings.ReplaceAll(entry.name, "/", "-"),
			Kind:        entry.value.kind(),
			Life:        entry.value.Life,
			Status:      entry.value.Status.wire(cmp.Or(entry.failure(), statusError(entry.value.Error))),
			Attachments: map[string]juju.StorageAttachment{},
		}
		for unit, attachment := range entry.value.Attachments.Units {
			storage.Attachments[juju.UnitTag(unit)] = juju.StorageAttachment{Location: string(attachment.Location)}
		}
		byID[entry.name] = storage
		full.Storage = append(full.Storage, storage)
	}
	for _, entry := range p.Storage.Filesystems {
		fs := &entry.value
		full.Filesystems = append(full.Filesystems, &juju.Filesystem{
			VolumeTag: string(fs.Volume), Info: fs.info(), Status: fs.Status.wire(nil), Storage: byID[fs.Storage],
			MachineAttachments: mounts(fs.Attachments.Machines), UnitAttachments: mounts(fs.Attachments.Containers),
		})
	}
	for _, entry := range p.Storage.Volumes {
		volume := &entry.value
		full.Volumes = append(full.Volumes, &juju.Volume{
			Tag: entry.name, Info: volume.info(), Status: volume.Status.wire(nil), Storage: byID[volume.Storage],
		})
	}
}

func (s *printedStorage) info() juju.StorageInfo {
	size, _ := s.Size.count()
	return juju.StorageInfo{Pool: s.Pool, SizeMiB: uint64(size)}
}

func (s *printedStorage) kind() int {
	switch s.Kind {
	case "block":
		return juju.BlockStorage
	case "filesystem":
		return juju.FilesystemStorage
	}
	return 0
}

func mounts(printed map[string]printedAttachment) map[string]juju.FilesystemAttachment {
	converted := make(map[string]juju.FilesystemAttachment, len(printed))
	for host, attachment := range printed {
		converted[host] = juju.FilesystemAttachment{MountPoint: string(attachment.MountPoint)}
	}
	return converted
}
