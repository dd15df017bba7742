import type { RegionalFormat } from '../../app/desktop/machine.ts';
import { WIN32 } from './abi/constants.ts';
import { kernel32 } from './abi/functions.ts';

const LONGEST = 128;

function setting(kind: number): string | undefined {
  const out = Buffer.alloc(LONGEST * 2);
  // No name stands for the user's regional format, with what they have changed in it.
  const length = kernel32.GetLocaleInfoEx(null, kind, out, LONGEST);
  return length > 0 ? out.toString('utf16le', 0, (length - 1) * 2) : undefined;
}

/** What Excel follows. */
export const windowsRegion = (): RegionalFormat => ({
  // A name may end in a sort order, as `de-DE_phoneb` does.
  locale: setting(WIN32.LOCALE_SNAME)?.replace(/_.*/, '') || undefined,
  decimal: setting(WIN32.LOCALE_SDECIMAL),
  group: setting(WIN32.LOCALE_STHOUSAND),
  dateFormat: setting(WIN32.LOCALE_SSHORTDATE)?.replaceAll("'", ''),
});
