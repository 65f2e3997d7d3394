import {
  File,
  FileArchive,
  FileBraces,
  FileCode,
  FileImage,
  FileMusic,
  FilePlay,
  FileSpreadsheet,
  FileText,
  Folder,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { kindOf, type FileKind } from '../places/file-kind';

const ICONS: Record<FileKind | 'folder', LucideIcon> = {
  folder: Folder,
  image: FileImage,
  audio: FileMusic,
  video: FilePlay,
  pdf: FileText,
  markdown: FileText,
  table: FileSpreadsheet,
  archive: FileArchive,
  data: FileBraces,
  code: FileCode,
  text: FileText,
  other: File,
};

export function FileIcon({ name, isFolder }: { readonly name: string; readonly isFolder?: boolean }): ReactNode {
  const kind = isFolder ? 'folder' : kindOf(name);
  const Icon = ICONS[kind];
  return <Icon className="file-icon" data-kind={kind} />;
}
