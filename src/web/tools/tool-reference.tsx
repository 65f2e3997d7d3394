import { t } from 'i18next';
import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ToolDescription } from '../../kernel/describe';
import { Markdown } from '../markdown/markdown';
import { hashOf, useRoute } from '../places/route';
import { SchemaList } from './schema-list';
import { ToolForm } from './tool-form';

export function ToolReference({ tool }: { readonly tool: ToolDescription }): ReactNode {
  const route = useRoute();
  const errors = Object.entries(tool.errors);
  return (
    <article className="tool">
      <div className="tool-text">
        <a className="narrow-only row" href={hashOf({ ...route, tool: '' })}>
          <ChevronLeft />
          {t('tools.catalogue')}
        </a>
        <div className="row tool-name">
          <h2>{tool.name}</h2>
          <span className="tag" data-effect={tool.effect}>
            {t(`tools.${tool.effect}`)}
          </span>
          {tool.core && <span className="tag">core</span>}
        </div>
        <p className="tool-summary">{tool.summary}</p>
        {tool.details && <Markdown text={tool.details} />}
        <h3>{t('tools.arguments')}</h3>
        <SchemaList schema={tool.inputSchema} marksRequired />
        <h3>{t('tools.result')}</h3>
        <SchemaList schema={tool.outputSchema} />
        {errors.length > 0 && <h3>{t('tools.errors')}</h3>}
        {errors.map(([code, note]) => (
          <p key={code}>
            <code>{code}</code> <span className="muted">{note}</span>
          </p>
        ))}
      </div>
      <ToolForm tool={tool} />
    </article>
  );
}
