const EXTENSIONS = {
  image: 'png jpg jpeg gif webp avif bmp ico svg',
  audio: 'mp3 wav ogg oga flac m4a aac opus',
  video: 'mp4 m4v webm mov ogv mkv',
  pdf: 'pdf',
  markdown: 'md markdown',
  table: 'csv tsv',
  archive: 'zip tar tgz gz jar vsix whl 7z rar xz bz2 zst',
  data: 'json jsonc jsonl yaml yml toml xml ini env lock conf',
  code: 'js jsx mjs cjs ts tsx mts cts py rb go rs java kt c h cc cpp hpp cs swift php lua sql html css scss less vue svelte sh bash zsh ps1 bat',
  text: 'txt log rst tex',
} as const;

export type FileKind = keyof typeof EXTENSIONS | 'other';

const KINDS = new Map(
  Object.entries(EXTENSIONS).flatMap(([kind, all]) => all.split(' ').map((one) => [one, kind as FileKind] as const)),
);

export function extensionOf(name: string): string {
  const dot = name.lastIndexOf('.');
  return dot > 0 ? name.slice(dot + 1).toLowerCase() : '';
}

export function kindOf(name: string): FileKind {
  return KINDS.get(extensionOf(name)) ?? 'other';
}

/** Pictures count, since a disguised image is also a ZIP. */
export function mayBeExtracted(name: string): boolean {
  return /\.(zip|tar|tgz|tar\.gz|jar|vsix|whl|png|jpe?g)$/i.test(name);
}
