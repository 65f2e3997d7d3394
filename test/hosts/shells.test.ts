import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dialectOf, quote, shellName } from '../../src/hosts/node/shells/dialects';
import { parsePs, treeIn } from '../../src/hosts/node/shells/process-tree';
import { OutputFrame } from '../../src/hosts/vscode/shells/marks';
import { typingFor } from '../../src/hosts/vscode/shells/typing';

test.each([
  ['/bin/zsh', 'posix'],
  ['C:\\Program Files\\Git\\bin\\bash.exe', 'posix'],
  ['C:\\Windows\\System32\\WindowsPowerShell\\v1.0\\PowerShell.EXE', 'powershell'],
  ['C:\\Windows\\System32\\cmd.exe', 'cmd'],
  ['/usr/bin/tcsh', 'other'],
])('%s follows the rules of %s', (program, dialect) => expect(dialectOf(shellName(program))).toBe(dialect));

test('quoted text reaches the shell as it is', () => {
  const text = fc.string({ unit: fc.constantFrom(...'\'"\\$`! \n\t*;aé') });
  const words = fc.sample(text, 200);
  const printed = execFileSync('sh', ['-c', `printf '%s|' ${words.map(quote.posix).join(' ')}`], { encoding: 'utf8' });
  expect(printed).toBe(`${words.join('|')}|`);
  expect(quote.powershell("it's ’")).toBe("'it''s ’’'");
});

test('what is typed as it stands is complete and well formed', () => {
  const parts = ['a', ' ', ' ', "'", '"', '$', ';', '&&', '|', '>', '(', '#', 'if', 'done', 'x=', '2>&1', '!'];
  const commands = fc.sample(fc.string({ unit: fc.constantFrom(...parts), minLength: 1, maxLength: 7 }), 5000);
  const typed = commands.filter((command) => !typingFor('bash', command, undefined, true).script);
  expect(typed.length).toBeGreaterThan(100);
  const check = typed.map((command) => `eval ${quote.posix(`f() { ${command}\n}`)}`).join('\n');
  expect(execFileSync('sh', { input: `${check}\necho sound`, encoding: 'utf8' })).toBe('sound\n');
});

test('output is picked from between its marks, wherever they are split', () => {
  const shown = '$ command\r\n\x1b]7770;start\x07out\x1b[0m\x1b]7770;end\x07%  \x1b]7770;status;3\x07prompt';
  for (let cut = 0; cut <= shown.length; cut++) {
    const frame = new OutputFrame('start');
    expect([frame.take(shown.slice(0, cut)) + frame.take(shown.slice(cut)), frame.status]).toEqual(['out\x1b[0m', 3]);
  }
});

test('a command’s tree has its orphans, and not what an earlier command started', () => {
  const table = parsePs(
    [
      '   10     1    10 Ss   1-02:00:00',
      '   11    10    11 S         10:00',
      '   12    11    11 S         00:01',
      '   13    10    13 R+        00:02',
      '   14    13    14 Ss        00:02',
      '   15     1    10 S         00:01',
      '   16    13    13 Z         00:01',
      '   17     1    17 S         00:01',
    ].join('\n'),
    1_000_000,
  );
  const pids = (since) =>
    treeIn(table, 10, since)
      .map(({ pid }) => pid)
      .sort();
  expect(pids(995_000)).toEqual([13, 14, 15]);
  expect(pids(0)).toEqual([11, 12, 13, 14, 15]);
});
