import { t } from 'i18next';
import { ChevronRight } from 'lucide-react';
import { Fragment, useEffect, useRef, type ReactNode } from 'react';
import { labelOf } from '../places/label';
import { keyOf, trailOf, type Place } from '../places/place';
import { hashOf, useRoute } from '../places/route';
import { useDragging } from '../transfers/dragging';

export function Breadcrumbs({ folder, onEdit }: { readonly folder: Place; readonly onEdit: () => void }): ReactNode {
  const file = useRoute((route) => route.file);
  const over = useDragging((dragging) => dragging.over);
  const trail = useRef<HTMLElement>(null);
  useEffect(() => {
    trail.current?.scrollTo({ left: trail.current.scrollWidth });
  }, [folder.path]);
  return (
    <nav
      ref={trail}
      className="breadcrumbs"
      aria-label={t('list.path')}
      onClick={({ target, currentTarget }) => target === currentTarget && onEdit()}
    >
      {trailOf(folder).map((place, index) => (
        <Fragment key={place.path}>
          {index > 0 && <ChevronRight />}
          <a
            href={hashOf({ folder: place, file })}
            aria-current={place.path === folder.path ? 'location' : undefined}
            data-folder={keyOf(place)}
            data-over={over === keyOf(place)}
            draggable={false}
          >
            {labelOf(place)}
          </a>
        </Fragment>
      ))}
    </nav>
  );
}
