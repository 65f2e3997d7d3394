const fs = require('node:fs/promises');
const { createServer } = require('node:http');
const nodePath = require('node:path');
const { json } = require('node:stream/consumers');
const vscode = require('vscode');

/** Serves the disk as `harness:/absolute/path`, which the gateway can reach only through `workspace.fs`. */
function diskAsScheme() {
  const typeOf = (entry) => (entry.isDirectory() ? vscode.FileType.Directory : vscode.FileType.File);
  const failures = {
    ENOENT: 'FileNotFound',
    EEXIST: 'FileExists',
    EISDIR: 'FileIsADirectory',
    ENOTDIR: 'FileNotADirectory',
  };
  const coded =
    (work) =>
    (uri, ...rest) =>
      work(uri.fsPath, ...rest).catch((error) => {
        throw failures[error.code] ? vscode.FileSystemError[failures[error.code]](uri) : error;
      });
  return {
    onDidChangeFile: new vscode.EventEmitter().event,
    watch: () => new vscode.Disposable(() => undefined),
    stat: coded(async (path) => {
      const stats = await fs.stat(path);
      return { type: typeOf(stats), size: stats.size, ctime: stats.ctimeMs, mtime: stats.mtimeMs };
    }),
    readDirectory: coded(async (path) =>
      (await fs.readdir(path, { withFileTypes: true })).map((entry) => [entry.name, typeOf(entry)]),
    ),
    createDirectory: coded((path) => fs.mkdir(path)),
    readFile: coded((path) => fs.readFile(path)),
    writeFile: coded((path, content) => fs.writeFile(path, content)),
    delete: coded((path) => fs.rm(path, { recursive: true })),
    rename: coded((path, to) => fs.rename(path, to.fsPath)),
  };
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.workspace.registerFileSystemProvider('harness', diskAsScheme(), { isCaseSensitive: true }),
  );
  const server = createServer(async (request, response) => {
    try {
      const { source, argument } = await json(request);
      const value = await new Function('vscode', 'argument', 'require', `return (${source})(vscode, argument)`)(
        vscode,
        argument,
        require,
      );
      response.end(JSON.stringify({ value }));
    } catch (error) {
      response.end(JSON.stringify({ error: error.stack ?? String(error) }));
    }
  });
  server.listen(nodePath.join(process.env.HARNESS_SOCKETS, String(process.pid)));
  context.subscriptions.push({ dispose: () => server.close() });
};
