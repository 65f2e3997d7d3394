import './viewer.css';
import { t } from 'i18next';
import { FileText } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { focusList } from '../list/list-focus';
import { isSame, nameOf } from '../places/place';
import { go, useRoute } from '../places/route';
import { FileIcon } from '../ui/file-icon';
import { Notice } from '../ui/notice';
import { TabStrip } from '../ui/tab-strip';
import { useShortcut } from '../ui/use-shortcut';
import { FileView } from './file-view';
import { closeTab, ensureTab, useTabs } from './tabs';

export function ViewerPane(): ReactNode {
  const tabs = useTabs();
  const file = useRoute((route) => route.file);
  const namesakes = tabs.filter((tab) => isSame(tab.file, file));
  const active = namesakes.find(({ save }) => save) ?? namesakes[0];
  const unsaved = tabs.some(({ save }) => save);

  useEffect(() => {
    if (file) ensureTab(file);
  }, [file]);
  useEffect(() => {
    if (!unsaved) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [unsaved]);

  async function close(id: string): Promise<void> {
    await closeTab(id);
    requestAnimationFrame(() => document.activeElement === document.body && focusList());
  }
  useShortcut('Mod+S', () => void active?.save?.(), active !== undefined);
  useShortcut('Alt+W', () => active && void close(active.id));

  return (
    <section className="pane viewer-pane" aria-label={t('viewer.title')}>
      {tabs.length > 0 && (
        <TabStrip
          label={t('viewer.tabs')}
          closeLabel={t('close')}
          tabs={tabs.map(({ id, file: place, save }) => ({
            id,
            label: nameOf(place),
            title: place.path,
            icon: <FileIcon name={nameOf(place)} />,
            mark: save && t('unsaved.mark'),
          }))}
          activeId={active?.id}
          onSelect={(id) => go({ file: tabs.find((tab) => tab.id === id)?.file })}
          onClose={(id) => void close(id)}
        />
      )}
      {tabs.map((tab) => (
        <div key={tab.id} className="pane grow" role="tabpanel" aria-label={nameOf(tab.file)} hidden={tab !== active}>
          <FileView tab={tab} active={tab === active} />
        </div>
      ))}
      {!file && <Notice icon={FileText} title={t('viewer.empty')} detail={t('viewer.empty.detail')} />}
    </section>
  );
}
