import { useMutation } from '@tanstack/react-query';
import { t } from 'i18next';
import { Play } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { ToolDescription } from '../../kernel/describe';
import { callByName, messageOf, Refusal } from '../gateway/client';
import { refreshFiles } from '../gateway/queries';
import { useRoute } from '../places/route';
import { ArgumentField } from './argument-field';
import { argumentsOf, valuesOf, type FormValues } from './form-values';

const MAX_SHOWN_LENGTH = 200_000;

export function ToolForm({ tool }: { readonly tool: ToolDescription }): ReactNode {
  const { name, inputSchema, exampleInputs, effect } = tool;
  const [values, setValues] = useState<FormValues>(() => ({
    workspaceId: useRoute.getState().folder?.workspaceId ?? '',
  }));
  const controller = useRef<AbortController>(undefined);
  const run = useMutation({
    async mutationFn() {
      controller.current = new AbortController();
      const result = await callByName(name, argumentsOf(values, inputSchema), controller.current.signal);
      if (effect !== 'read') void refreshFiles();
      return JSON.stringify(result, null, 2);
    },
  });
  const [example] = exampleInputs;

  return (
    <form
      className="tool-form"
      aria-label={t('tools.try')}
      onSubmit={(event) => {
        event.preventDefault();
        run.mutate();
      }}
    >
      <div className="row">
        <h3 className="grow">{t('tools.try')}</h3>
        {example && Object.keys(example).length > 0 && (
          <button
            type="button"
            className="button quiet"
            onClick={() => setValues({ workspaceId: values.workspaceId ?? '', ...valuesOf(example) })}
          >
            {t('tools.example')}
          </button>
        )}
      </div>
      {Object.entries(inputSchema.properties).map(([argument, schema]) => (
        <ArgumentField
          key={argument}
          name={argument}
          schema={schema}
          required={inputSchema.required?.includes(argument) ?? false}
          value={values[argument] ?? ''}
          onChange={(value) => setValues({ ...values, [argument]: value })}
        />
      ))}
      <div className="row">
        <button className="button primary" disabled={run.isPending}>
          <Play />
          {t('run')}
        </button>
        {run.isPending && (
          <button type="button" className="button" onClick={() => controller.current?.abort()}>
            {t('cancel')}
          </button>
        )}
        {effect !== 'read' && <span className="muted small">{t('tools.forReal')}</span>}
      </div>
      {run.error && (
        <p className="tool-result bad" role="alert">
          {run.error instanceof Refusal && `${run.error.code}: `}
          {messageOf(run.error)}
        </p>
      )}
      {run.data && (
        <pre className="tool-result" role="status" tabIndex={0} aria-label={t('tools.result')}>
          {run.data.slice(0, MAX_SHOWN_LENGTH)}
          {run.data.length > MAX_SHOWN_LENGTH && `\n… ${t('tools.cut')}`}
        </pre>
      )}
    </form>
  );
}
