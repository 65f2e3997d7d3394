import { create } from 'zustand';
import { keyOf, placeOf, type Place } from './place';

/** What the URL's hash holds: `#/<workspace>/<folder>?file=<workspace>/<path>&tool=<name>`. */
export interface Route {
  readonly folder?: Place;
  /** The file in the viewer. */
  readonly file?: Place;
  /** Present on the Tools page; empty while no tool is chosen. */
  readonly tool?: string;
}

const encode = (place: Place): string => keyOf(place).split('/').map(encodeURIComponent).join('/');

export function hashOf({ folder, file, tool }: Route): string {
  const query = [file && `file=${encode(file)}`, tool !== undefined && `tool=${encodeURIComponent(tool)}`];
  return [`#/${folder ? encode(folder) : ''}`, query.filter(Boolean).join('&')].filter(Boolean).join('?');
}

function routeOf(hash: string): Route {
  const [path = '', query] = hash.replace(/^#\/?/, '').split('?');
  // Unlike decodeURIComponent, this takes a stray `%` in a URL that was edited by hand.
  const fields = new URLSearchParams(`folder=${path}&${query ?? ''}`);
  const [folder, file] = ['folder', 'file']
    .map((name) => fields.get(name))
    .map((key) => (key ? placeOf(key) : undefined));
  return { folder, file, tool: fields.get('tool') ?? undefined };
}

export const useRoute = create<Route>(() => routeOf(location.hash));

addEventListener('popstate', () => useRoute.setState(routeOf(location.hash)));

export function go(change: Route, { replace = false } = {}): void {
  const hash = hashOf({ ...useRoute.getState(), ...change });
  if (hash === location.hash) return;
  history[replace ? 'replaceState' : 'pushState'](null, '', hash);
  useRoute.setState(routeOf(hash));
}
