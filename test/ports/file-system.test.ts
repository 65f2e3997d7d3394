import { Disk } from '../../src/hosts/node/disk';
import { fileSystemContract } from '../support/file-system-contract';
import { test } from '../support/gateway';

test.for(Object.keys(fileSystemContract))('the disk %s', (name, { files }) =>
  fileSystemContract[name](new Disk(), files.root),
);
