// Preloaded into a gateway, this kills it at the KILL_AT-th write to the disk: before it, in its middle or after it.
// With no KILL_AT it prints how many such points there were. With OTHER_VOLUME, no rename leaves the state folder.
const fs = process.getBuiltinModule('node:fs');

const { KILL_AT, OTHER_VOLUME, WORKSPACE_GATEWAY_HOME } = process.env;
const real = { ...fs };
let points = 0;
process.on('exit', () => console.error(`points=${points}`));

function point(halfway) {
  if (++points !== Number(KILL_AT)) return;
  halfway?.();
  process.kill(process.pid, 'SIGKILL');
}

const halves = {
  writeFile: (path, bytes, options) => real.writeFileSync(path, bytes.subarray(0, bytes.length / 2), options),
  copyFile: (from, to) => real.writeFileSync(to, real.readFileSync(from).subarray(0, 1)),
  writeSync: (descriptor, bytes, from, length, at) => real.writeSync(descriptor, bytes, from, length >> 1, at),
  rm(path) {
    const [first] = real.lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ? real.readdirSync(path) : [];
    if (first) real.rmSync(`${path}/${first}`, { recursive: true });
  },
};

for (const name of ['writeFile', 'copyFile', 'rename', 'rm', 'rmdir', 'mkdir', 'truncate', 'symlink']) {
  const work = fs.promises[name];
  fs.promises[name] = async (...args) => {
    const inState = (path) => path.startsWith(WORKSPACE_GATEWAY_HOME);
    if (OTHER_VOLUME && name === 'rename' && inState(args[0]) !== inState(args[1])) {
      throw Object.assign(new Error('cross-device link'), { code: 'EXDEV' });
    }
    if (halves[name]) point(() => halves[name](...args));
    const result = await work(...args);
    point();
    return result;
  };
}

for (const name of ['writeSync', 'renameSync', 'ftruncateSync']) {
  fs[name] = (...args) => {
    if (name === 'writeSync' && args[0] <= 2) return real[name](...args);
    if (halves[name]) point(() => halves[name](...args));
    const result = real[name](...args);
    point();
    return result;
  };
}
