import DOMPurify from 'dompurify';
import MarkdownIt from 'markdown-it';
import { fileUrl } from '../gateway/client';
import { keyOf, parentOf, resolveFrom, type Place } from '../places/place';
import { hashOf } from '../places/route';

const parser = new MarkdownIt({ html: true, linkify: true });
// Column alignment comes as a style, which is not let through.
parser.core.ruler.push('align', ({ tokens }) => {
  for (const token of tokens) {
    const align = /text-align:(\w+)/.exec(String(token.attrGet('style')))?.[1];
    if (align) token.attrSet('align', align);
  }
});

const FRONT_MATTER = /^---\n([\s\S]*?)\n---(?=\n|$)/;
const IS_EXTERNAL = /^([a-z][\w+.-]*:|\/\/)/i;

/** A document can style nothing, ask for nothing, and take none of the page's ids, classes or data attributes. */
const ALLOWED = {
  ALLOWED_TAGS:
    'a abbr b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre s span strong sub summary sup table tbody td tfoot th thead tr ul'.split(
      ' ',
    ),
  ALLOWED_ATTR: 'align alt class colspan height href open rowspan src start title width'.split(' '),
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
  RETURN_DOM_FRAGMENT: true,
} as const;

function decoded(text: string): string {
  return parser.utils.lib.mdurl.decode(text, '');
}

function targetOf(url: string, file: Place): Place {
  const path = decoded(url.replace(/[?#].*/s, ''));
  return resolveFrom(path.startsWith('/') ? { ...file, path: '' } : parentOf(file), path);
}

function redirectLink(link: HTMLAnchorElement, file: Place | undefined): void {
  const url = link.getAttribute('href') ?? '';
  if (IS_EXTERNAL.test(url)) Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
  else if (url.startsWith('#')) link.dataset.section = decoded(url.slice(1)).toLowerCase();
  else if (!file) link.removeAttribute('href');
  else {
    const target = targetOf(url, file);
    link.dataset.place = keyOf(target);
    link.href = hashOf({ folder: parentOf(target), file: target });
  }
}

function redirectImage(image: HTMLImageElement, file: Place | undefined): void {
  const url = image.getAttribute('src') ?? '';
  if (url.startsWith('data:')) return;
  // The page loads nothing from elsewhere, so such a picture shows as its description.
  if (IS_EXTERNAL.test(url) || !file) image.replaceWith(image.alt);
  else image.src = fileUrl(targetOf(url, file));
}

function markTask(item: HTMLLIElement): void {
  const text = (item.querySelector(':scope > p') ?? item).firstChild;
  const mark = text instanceof Text ? /^\[([ x])\] /i.exec(text.data) : null;
  if (!mark || !(text instanceof Text)) return;
  text.deleteData(0, mark[0].length);
  item.style.listStyleType = mark[1] === ' ' ? '"☐ "' : '"☑ "';
}

export function renderMarkdown(text: string, file?: Place): DocumentFragment {
  const html = parser.render(text.replace(FRONT_MATTER, '````yaml\n$1\n````'));
  const fragment = DOMPurify.sanitize(html, ALLOWED) ?? document.createDocumentFragment();
  for (const element of fragment.querySelectorAll('[class]')) {
    if (!/^language-\S+$/.test(element.className)) element.removeAttribute('class');
  }
  for (const link of fragment.querySelectorAll<HTMLAnchorElement>('a[href]')) redirectLink(link, file);
  for (const image of fragment.querySelectorAll('img')) redirectImage(image, file);
  for (const item of fragment.querySelectorAll('li')) markTask(item);
  for (const scrolling of fragment.querySelectorAll<HTMLElement>('pre, table')) scrolling.tabIndex = 0;
  for (const heading of fragment.querySelectorAll<HTMLElement>('h1, h2, h3, h4, h5, h6')) {
    heading.dataset.slug = heading.textContent
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
  }
  return fragment;
}
