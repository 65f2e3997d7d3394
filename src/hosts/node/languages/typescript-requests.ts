import { codeOf, messageOf } from '../../../ports/errors';
import type { TypeScriptServer } from '../../../ports/languages';
import type { ServerProcess } from './server-process';

/** Sends a request of tsserver's own protocol through typescript-language-server, and gives the answer's body. */
export async function askTsserver<T>(
  server: ServerProcess,
  command: string,
  args: object,
  signal: AbortSignal,
): Promise<T> {
  const params = { command: 'typescript.tsserverRequest', arguments: [command, args] };
  const answer = await server.request<{ type: string; body: T } | null>('workspace/executeCommand', params, signal);
  if (answer?.type === 'response' || answer?.type === 'noContent') return answer.body;
  // The language server outlives a tsserver that was killed, and would answer every question with nothing.
  await server.stop('lost its tsserver');
  throw server.ended.reason as Error;
}

/** `current` gives the process, if there is one. */
export function typeScriptServer(current: () => ServerProcess | undefined): TypeScriptServer {
  return {
    async request(command, file) {
      const server = current();
      try {
        return server && (await askTsserver(server, command, { file }, server.ended));
      } catch (error) {
        if (codeOf(error) === 'UNSUPPORTED' && /No Project|Could not find source file/.test(messageOf(error))) return;
        throw error;
      }
    },
    async reloadProjects() {
      const server = current();
      if (server) await askTsserver(server, 'reloadProjects', {}, server.ended);
    },
    restart: async () => current()?.stop(),
  };
}
