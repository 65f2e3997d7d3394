import type { Kernel } from '../../kernel/kernel';

/** Stops the gateway, with its commands and language servers, before a signal ends the process. */
export function stopOnSignal(kernel: Kernel): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => void kernel.dispose().finally(() => process.exit(0)));
  }
}
