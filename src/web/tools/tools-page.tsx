import './tools.css';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { BookOpen, Search, Wrench } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Plugin } from '../../kernel/define';
import type { ToolDescription } from '../../kernel/describe';
import { requestJson } from '../gateway/client';
import { sessionQuery } from '../gateway/queries';
import { hashOf, useRoute } from '../places/route';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { Notice } from '../ui/notice';
import { ToolReference } from './tool-reference';

interface Catalogue {
  readonly plugins: readonly Pick<Plugin, 'name' | 'summary'>[];
  readonly tools: readonly ToolDescription[];
}

export default function ToolsPage(): ReactNode {
  const route = useRoute();
  const [query, setQuery] = useState('');
  const { data: session } = useQuery(sessionQuery);
  const { data, error } = useQuery({ queryKey: ['catalogue'], queryFn: () => requestJson<Catalogue>('api/tools') });
  if (!data) return error ? <Failure error={error} /> : <Loading />;

  const words = query.toLowerCase().split(/\s+/);
  const found = data.tools.filter(({ name, plugin, description }) =>
    words.every((word) => `${name} ${plugin} ${description}`.toLowerCase().includes(word)),
  );
  const chosen = data.tools.find(({ name }) => name === route.tool);
  return (
    <div className="tools-page" data-chosen={chosen !== undefined}>
      <nav className="pane catalogue" aria-label={t('tools.catalogue')}>
        <div className="bar top-bar">
          <label className="field grow">
            <Search />
            <input
              type="search"
              aria-label={t('tools.search')}
              placeholder={t('tools.search')}
              value={query}
              onChange={(event) => setQuery(event.target.value)}
            />
          </label>
        </div>
        <div className="catalogue-list">
          {data.plugins.map((plugin) => {
            const tools = found.filter((tool) => tool.plugin === plugin.name);
            return (
              tools.length > 0 && (
                <section key={plugin.name}>
                  <h2 title={plugin.summary}>{plugin.name}</h2>
                  {tools.map(({ name, summary }) => (
                    <a
                      key={name}
                      href={hashOf({ ...route, tool: name })}
                      aria-current={name === route.tool ? 'page' : undefined}
                    >
                      <code>{name}</code>
                      <span className="clip">{summary}</span>
                    </a>
                  ))}
                </section>
              )
            );
          })}
          {found.length === 0 && <Notice icon={Search} title={t('list.noMatch', { filter: query })} />}
        </div>
        {session?.hasReference && (
          <a className="bar status-bar reference-link" href="docs/" target="_blank" rel="noreferrer">
            <BookOpen />
            {t('tools.manual')}
          </a>
        )}
      </nav>
      {chosen ? (
        <ToolReference key={chosen.name} tool={chosen} />
      ) : (
        <Notice icon={Wrench} title={t('tools.count', { count: data.tools.length })} detail={t('tools.intro')} />
      )}
    </div>
  );
}
