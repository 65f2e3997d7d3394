import type { FileSystem } from '../../ports/file-system';
import { isOnDisk, type Resource } from '../../ports/resource';
import { Disk } from '../node/disk';
import { ProviderFiles } from './provider-files';

/** The disk for `file:` folders, which is many times quicker than `workspace.fs`; providers for any other scheme. */
export function windowFiles(): FileSystem {
  const disk: FileSystem = new Disk();
  const providers: FileSystem = new ProviderFiles();
  const of = (...resources: Resource[]): FileSystem => (resources.every(isOnDisk) ? disk : providers);
  return {
    resolve: (resource) => of(resource).resolve(resource),
    stat: (resource) => of(resource).stat(resource),
    statAll: (folder, names) => of(folder).statAll(folder, names),
    readDirectory: (resource) => of(resource).readDirectory(resource),
    readLink: (resource) => of(resource).readLink(resource),
    open: (resource) => of(resource).open(resource),
    readAll: (files) => (files.every(({ resource }) => isOnDisk(resource)) ? disk : providers).readAll(files),
    writeFile: (resource, content, mode) => of(resource).writeFile(resource, content, mode),
    overwrite: (resource, content) => of(resource).overwrite(resource, content),
    createDirectory: (resource) => of(resource).createDirectory(resource),
    createLink: (resource, target) => of(resource).createLink(resource, target),
    setAttributes: (resource, attributes) => of(resource).setAttributes(resource, attributes),
    rename: (from, to) => of(from, to).rename(from, to),
    copy: (from, to, signal) => of(from, to).copy(from, to, signal),
    remove: (resource) => of(resource).remove(resource),
    removeIfEmpty: (resource) => of(resource).removeIfEmpty(resource),
    freeSpace: (resource) => of(resource).freeSpace(resource),
  };
}
