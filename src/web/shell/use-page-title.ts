import { useEffect } from 'react';
import { labelOf } from '../places/label';
import { useRoute } from '../places/route';

export function usePageTitle(machine: string | undefined): void {
  const subject = useRoute(({ tool, file, folder }) => {
    const place = file ?? folder;
    return tool ?? (place && labelOf(place));
  });
  useEffect(() => {
    document.title = [subject, machine, 'Workspace Gateway'].filter(Boolean).join(' · ');
  }, [subject, machine]);
}
