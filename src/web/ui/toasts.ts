import { t } from 'i18next';
import { create } from 'zustand';
import { messageOf } from '../gateway/client';

interface Toast {
  readonly text: string;
  readonly detail?: string;
  readonly isError?: boolean;
  readonly action?: { readonly label: string; readonly run: () => void };
}

const SHOWN_MS = 8000;
const MOST_SHOWN = 3;

export const useToasts = create<readonly (Toast & { readonly id: number })[]>(() => []);
let lastId = 0;

export function dismissToast(id: number): void {
  useToasts.setState((all) => all.filter((toast) => toast.id !== id), true);
}

/** Takes away a message that no longer holds. */
export function withdrawToast(text: string): void {
  useToasts.setState((all) => all.filter((toast) => toast.text !== text), true);
}

/** An error stays until it is dismissed. A success makes way for the next message. */
export function toast(shown: Toast): void {
  const id = ++lastId;
  useToasts.setState((all) => [...all.filter(({ isError }) => isError), { ...shown, id }].slice(-MOST_SHOWN), true);
  if (!shown.isError) setTimeout(() => dismissToast(id), SHOWN_MS);
}

export function toastError(error: unknown, text: string = t('error.title')): void {
  toast({ text, detail: messageOf(error), isError: true });
}

/** Starts work that nothing waits for, and shows its failure. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => toastError(error));
}
