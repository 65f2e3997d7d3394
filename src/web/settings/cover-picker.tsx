import { useMutation, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { Plus } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { CoverList } from '../../../plugins/export/covers';
import { messageOf, requestJson } from '../gateway/client';
import { queryClient } from '../gateway/queries';

const COVERS = 'api/export-covers';

export function CoverPicker(): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const list = useQuery({ queryKey: ['covers'], queryFn: () => requestJson<CoverList>(COVERS) });
  const choose = useMutation({
    mutationFn: (cover: string | File) =>
      cover instanceof File
        ? requestJson<CoverList>(COVERS, { method: 'POST', body: cover })
        : requestJson<CoverList>(`${COVERS}/${cover}`, { method: 'PUT' }),
    onSuccess: (changed) => queryClient.setQueryData(['covers'], changed),
  });
  const covers = (list.data?.covers ?? []).map(({ id, url }) => ({
    id,
    name: t(`cover.${id}`),
    src: url.replace(/^\//, ''),
  }));
  const chosen = covers.find(({ id }) => id === list.data?.chosen);
  const error = choose.error ?? list.error;

  return (
    <div className="cover-picker" role="group" aria-label={t('cover.title')}>
      <h3>{t('cover.title')}</h3>
      <p className="muted">{t('cover.detail')}</p>
      <div className="cover-preview">
        {chosen && <img src={chosen.src} alt={t('cover.preview', { name: chosen.name })} />}
      </div>
      <div className="covers">
        {covers.map(({ id, name, src }) => (
          <button key={id} aria-pressed={id === chosen?.id} onClick={() => choose.mutate(id)}>
            <img src={src} alt="" />
            {name}
          </button>
        ))}
        <button onClick={() => picker.current?.click()}>
          <span>
            <Plus />
          </span>
          {t('cover.add')}
        </button>
      </div>
      <input
        ref={picker}
        type="file"
        accept="image/png,image/jpeg"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) choose.mutate(target.files[0]);
          target.value = '';
        }}
      />
      {error && (
        <p className="bad" role="alert">
          {messageOf(error)}
        </p>
      )}
    </div>
  );
}
