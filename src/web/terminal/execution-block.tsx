import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { LoaderCircle } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { OUTPUT_LINES, outputQuery, type Execution } from './queries';

const MAX_LINE_LENGTH = 20_000;

export function ExecutionBlock({ execution }: { readonly execution: Execution }): ReactNode {
  const [lineCount, setLineCount] = useState(OUTPUT_LINES);
  const { data } = useQuery(outputQuery(execution.executionId, lineCount));
  const { status, exitCode } = data ?? execution;
  const { combinedOutput = '', offset = 1, error, timedOut } = data ?? {};
  // One element for each line, by its number: a selection lasts as long as the text nodes that it is in.
  const lines = useMemo(
    () =>
      combinedOutput
        .split(/(?<=\n)/)
        .map((line, index) => (
          <span key={offset + index}>
            {line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…\n` : line}
          </span>
        )),
    [combinedOutput, offset],
  );
  const outcome = timedOut
    ? t('terminal.timedOut')
    : status === 'failed' && exitCode !== null
      ? t('terminal.exit', { code: exitCode })
      : t(`terminal.${status}`);

  return (
    <div className="execution" data-status={status}>
      <div className="execution-command">
        <code className="grow">{execution.command}</code>
        <span className="execution-status">
          {status === 'running' && <LoaderCircle className="spin" />}
          {outcome}
        </span>
      </div>
      {offset > 1 && (
        <p className="muted">
          {t('terminal.earlier')}
          <button className="button quiet" onClick={() => setLineCount(lineCount + 5 * OUTPUT_LINES)}>
            {t('showMore')}
          </button>
        </p>
      )}
      <pre>{lines}</pre>
      {error && <p className="bad">{error}</p>}
    </div>
  );
}
