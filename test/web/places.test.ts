import fc from 'fast-check';
import { expect, test } from 'vitest';
import { absolutePathOf, placeOfTyped } from '../../src/web/places/absolute-path';
import { numbered } from '../../src/web/places/place';

const root = (id, uri, source = 'local') => ({ id, name: id, uri, source });
const POSIX = [
  root('app', 'file:///home/u/my%20app', 'workspace'),
  root('Home', 'file:///home/u'),
  root('/', 'file:///'),
];
const WINDOWS = [
  root('app', 'file:///c%3A/Users/u/app', 'workspace'),
  root('Home', 'file:///C:/Users/u'),
  root('C', 'file:///C:/'),
  root('share', 'file://nas/share'),
];
const here = { workspaceId: 'app', path: 'src' };

test.for([
  [POSIX, '/home/u/my app/a/', 'app', 'a'],
  [POSIX, '/home/u/my apple', 'Home', 'my apple'],
  [POSIX, '~', 'Home', ''],
  [POSIX, '../../x', 'Home', 'x'],
  [POSIX, '/', '/', ''],
  [WINDOWS, '"C:\\USERS\\u\\app\\Lib"', 'app', 'Lib'],
  [WINDOWS, '..\\test', 'app', 'test'],
  [WINDOWS, 'c:', 'C', ''],
  [WINDOWS, '\\\\nas\\share\\a', 'share', 'a'],
])('a typed path goes to the deepest root that holds it: %#', ([roots, typed, workspaceId, path]) => {
  expect(placeOfTyped(typed, here, roots)).toEqual({ workspaceId, path });
});

test('a path is spelled as its system spells it, and typing it leads back', () => {
  expect(absolutePathOf(here, WINDOWS)).toBe('c:\\Users\\u\\app\\src');
  expect(absolutePathOf({ workspaceId: 'C', path: '' }, WINDOWS)).toBe('C:\\');
  expect(placeOfTyped('Z:\\x', here, WINDOWS)).toBeUndefined();
  const names = fc.array(fc.stringMatching(/^[\w%#~é][\w %#.]{0,5}\w$/));
  fc.assert(
    fc.property(names, fc.constantFrom(POSIX, WINDOWS), (parts, roots) => {
      const place = { workspaceId: 'app', path: parts.join('/') };
      expect(placeOfTyped(absolutePathOf(place, roots), here, roots)).toEqual(place);
    }),
  );
});

test.for([
  ['a/report.pdf', false, 'a/report (2).pdf'],
  ['site.tar.gz', false, 'site (2).tar.gz'],
  ['.env', false, '.env (2)'],
  ['v1.2', true, 'v1.2 (2)'],
])('a second %s keeps its extension', ([path, isFolder, expected]) => {
  expect(numbered({ workspaceId: 'app', path, isFolder }, 2).path).toBe(expected);
});
