import type { Kernel } from '../kernel/kernel';
import { onClientLines } from './bridge/client-lines';
import { fromLine, toLine } from './json-lines';
import { McpConnection } from './mcp/connection';
import { Unanswered } from './mcp/unanswered';
import { Router } from './windows/router';

/** Serves one gateway on standard input and output, until the client closes its end. */
export async function serveStdio(kernel: Kernel): Promise<void> {
  const unanswered = new Unanswered();
  const connection = new McpConnection(kernel.get(Router), (message) => {
    process.stdout.write(toLine(message));
    unanswered.answered(message);
  });
  onClientLines((line) => {
    const body = fromLine(line);
    unanswered.asked(body);
    void connection.receive(body);
  });
  await unanswered.finished(process.stdin);
  connection.close();
}
