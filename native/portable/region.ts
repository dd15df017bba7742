import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { RegionalFormat } from '../../app/desktop/machine.ts';

/** `de_DE.UTF-8` is de-DE. macOS writes English with German formats as `en_DE` or `en_US@rg=dezzzz`. */
export function localeNamed(name = ''): string | undefined {
  const [, language, country] = /^([a-z]{2,3})(?:-[A-Za-z]{4})?(?:_([A-Z]{2}))?(?![A-Za-z])/.exec(name) ?? [];
  const formats = /\brg=([a-z]{2})/.exec(name)?.[1]?.toUpperCase() ?? country;
  return language && (formats ? `${language}-${formats}` : language);
}

export function posixRegion(env: NodeJS.ProcessEnv): RegionalFormat {
  const localeFor = (category: string) => localeNamed(env.LC_ALL || env[category] || env.LANG) ?? 'en-US';
  return { locale: localeFor('LC_NUMERIC'), dateLocale: localeFor('LC_TIME') };
}

export async function portableRegion(): Promise<RegionalFormat> {
  if (process.platform !== 'darwin') return posixRegion(process.env);
  // It fails where the user has never chosen one.
  const answer = await promisify(execFile)('/usr/bin/defaults', ['read', '-g', 'AppleLocale']).catch(() => undefined);
  return { locale: localeNamed(answer?.stdout) };
}
