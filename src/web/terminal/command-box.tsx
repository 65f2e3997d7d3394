import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { CornerDownLeft, Square } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode, type Ref } from 'react';
import { call } from '../gateway/client';
import { IconButton } from '../ui/icon-button';
import { attempt, toastError } from '../ui/toasts';
import { OUTPUT_LINES, outputQuery, refreshTabs, type TerminalTab } from './queries';
import { useCommandHistory } from './use-command-history';

interface Props {
  readonly ref: Ref<HTMLTextAreaElement>;
  readonly tab: TerminalTab | undefined;
  readonly onRun: (command: string) => Promise<void>;
}

const ASKS_FOR_SECRET = /(password|passphrase|密码|パスワード)[^\n]*[:：] ?$/i;
const CONTROL_KEYS: Record<string, string> = { c: '\u0003', d: '\u0004' };

/** Runs a command or, while one is running, types into it. */
export function CommandBox({ ref, tab, onRun }: Props): ReactNode {
  const [text, setText] = useState('');
  const history = useCommandHistory(tab);
  const runningId = tab?.runningExecutionId ?? '';
  const { data: output } = useQuery({ ...outputQuery(runningId, OUTPUT_LINES), enabled: runningId !== '' });
  // The output learns of a command's end sooner than the list of tabs does.
  const hasEnded = output?.executionId === runningId && !['queued', 'running'].includes(output.status);
  const executionId = hasEnded ? '' : runningId;
  const send = (input: string): Promise<unknown> =>
    call('send_terminal_input', { executionId, text: input, waitMs: 0 });
  const stop = (): void => attempt(call('cancel_terminal_execution', { executionId }).then(refreshTabs));

  function submit(): void {
    if (!executionId && !text.trim()) return;
    if (!executionId) history.add(text);
    setText('');
    (executionId ? send(text) : onRun(text)).catch((error: unknown) => {
      setText((since) => since || text);
      toastError(error);
    });
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, currentTarget: box } = event;
    const control = event.ctrlKey && executionId && box.selectionStart === box.selectionEnd && CONTROL_KEYS[key];
    if (event.nativeEvent.isComposing) return;
    if (key === 'Enter' && !event.shiftKey) submit();
    else if (key === 'ArrowUp' && !text.slice(0, box.selectionStart).includes('\n')) setText(history.step(-1, text));
    else if (key === 'ArrowDown' && !text.slice(box.selectionEnd).includes('\n')) setText(history.step(1, text));
    else if (control) attempt(send(control));
    else return;
    event.preventDefault();
  }

  return (
    <div className="command-box">
      <span className="prompt clip" title={tab?.cwd}>
        {executionId ? '›' : `${tab?.cwd.split(/[\\/]/).at(-1) ?? ''} $`}
      </span>
      <textarea
        ref={ref}
        rows={1}
        aria-label={t(executionId ? 'terminal.input' : 'terminal.command')}
        placeholder={t(executionId ? 'terminal.input' : 'terminal.command.hint')}
        data-secret={executionId !== '' && ASKS_FOR_SECRET.test(output?.combinedOutput.slice(-200) ?? '')}
        value={text}
        spellCheck={false}
        autoCapitalize="off"
        autoCorrect="off"
        autoFocus
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {executionId && (
        <button className="button danger" onClick={stop}>
          <Square />
          {t('terminal.stop')}
        </button>
      )}
      <IconButton icon={CornerDownLeft} label={t(executionId ? 'terminal.send' : 'run')} onClick={submit} />
    </div>
  );
}
