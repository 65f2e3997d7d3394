// A language server that misbehaves on request: a file's first word says how.
import { appendFileSync } from 'node:fs';
import { createMessageConnection } from 'vscode-languageserver-protocol/node';

appendFileSync(process.argv[2], `${process.pid}\n`);
const connection = createMessageConnection(process.stdin, process.stdout);
const texts = new Map();
const range = (from, to) => ({ start: { line: 0, character: from }, end: { line: 0, character: to } });
const indexing = { token: 'indexing', done: false };

const answer = (method, give) =>
  connection.onRequest(method, (params) => {
    const text = texts.get(params.textDocument.uri);
    if (text.startsWith('die')) process.exit(7);
    return text.startsWith('hang') ? new Promise(() => undefined) : give(params.textDocument.uri, text, params);
  });

connection.onRequest('initialize', () => ({
  capabilities: { textDocumentSync: 1, hoverProvider: true, renameProvider: true, codeActionProvider: true },
}));
connection.onNotification('textDocument/didOpen', ({ textDocument: { uri, text } }) => {
  texts.set(uri, text);
  const progress = (kind) => connection.sendNotification('$/progress', { token: indexing.token, value: { kind } });
  progress('begin');
  connection.sendNotification('textDocument/publishDiagnostics', { uri, diagnostics: [] });
  setTimeout(() => ((indexing.done = true), progress('end')), 200);
});
answer('textDocument/hover', () => ({ contents: indexing.done ? 'the whole answer' : 'a part' }));
answer('textDocument/rename', (uri, text, { newName: newText }) => ({
  changes: {
    [uri]: [range(0, 4), ...(text.startsWith('overlap') ? [range(2, 6)] : [])].map((range) => ({ range, newText })),
  },
}));
answer('textDocument/codeAction', (uri) => [{ title: 'Sign', command: 'sign', arguments: [uri] }]);
connection.onRequest('workspace/executeCommand', ({ arguments: [uri] }) =>
  connection.sendRequest('workspace/applyEdit', {
    edit: { changes: { [uri]: [{ range: range(0, 0), newText: 'signed ' }] } },
  }),
);
connection.listen();
