import { execFile } from 'node:child_process';
import { CLI } from '../../src/scripts/harness/serve';

/** Runs the built command line program in the sandbox's workspace, with a home folder of its own. */
export function runCli(sandbox, args, { input = '' } = {}) {
  const home = sandbox.folder.path('home');
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, WORKSPACE_GATEWAY_HOME: sandbox.stateFolder };
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], { cwd: sandbox.files.root, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ).stdin.end(input);
  });
}
