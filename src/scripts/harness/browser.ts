import { chromium, type Browser } from 'playwright-core';
import { findProgram } from './programs';

/** The machine's own Chromium, or the one that `CHROMIUM` names. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findProgram('CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome'),
    args: ['--disable-gpu', '--disable-quic'],
  });
}
