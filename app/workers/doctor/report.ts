import { availableParallelism, homedir, hostname, tmpdir, totalmem, userInfo } from 'node:os';
import { installedFile } from '../../desktop/installation.ts';
import type { MachineDescription } from '../../desktop/machine.ts';
import { installedVersion } from '../../library/release.ts';
import { userRegion } from '../../values/region.ts';
import { escapeRegExp } from '../../values/text.ts';
import type { MachineFinding } from './finding.ts';
import { PRACTICE_TITLE } from './practice.ts';
import { PASTED_TEXT, SAMPLE_TEXT } from './system-checks.ts';

const REPORT_VERSION = 1;
const OWN_WORDS = [
  PRACTICE_TITLE,
  SAMPLE_TEXT,
  PASTED_TEXT,
  'Customer',
  'Quantity',
  'Reference',
  'Submit',
  'Order saved',
];

export interface ReportInput {
  readonly status: string;
  readonly findings: readonly MachineFinding[];
  readonly machine?: MachineDescription;
  /** Of the windows that a message may name. */
  readonly titles: readonly string[];
  readonly home: string;
}

/** A message quotes whatever it takes from the screen, so only the test's own words may stay in quotes. */
function anonymised(message: string, { titles, home }: ReportInput): string {
  const names: [string, string][] = [
    ...titles.filter((title) => title !== PRACTICE_TITLE).map((title): [string, string] => [`"${title}"`, '"…"']),
    [home, '<library>'],
    [installedFile(), '<Reprise>'],
    [tmpdir(), '<temporary>'],
    [homedir(), '<home>'],
    [userInfo().username, '<user>'],
    [hostname(), '<computer>'],
  ];
  const whole = (name: string) => new RegExp(`(?<![\\p{L}\\d<])${escapeRegExp(name)}(?![\\p{L}\\d])`, 'giu');
  return names
    .reduce((text, [name, standIn]) => text.replace(whole(name), standIn), message)
    .replace(/"([^"]*)"/g, (quoted, words: string) => (OWN_WORDS.includes(words) ? quoted : '"…"'));
}

/** Plain text, so that the user can read all of it before sending it. */
export function reportOf(input: ReportInput): string {
  const { status, findings, machine } = input;
  const { locale, decimal, group, dateFormat } = userRegion();
  const { node, electron } = process.versions;
  const facts = {
    result: status,
    reprise: installedVersion(),
    runtime: electron ? `Electron ${electron}` : `Node ${node}`,
    system: machine?.system ?? process.platform,
    hardware: `${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB`,
    region: `${locale}, 1${group}234${decimal}5, ${dateFormat}`,
    ...machine?.facts,
  };
  const lines = [
    `Reprise self-test, report format ${REPORT_VERSION}`,
    '',
    ...Object.entries(facts).map(([name, value]) => `${name}: ${value}`),
    '',
    ...findings.flatMap(({ check, status, message, advice, durationMs }) => [
      `${status.padEnd(8)}${check.padEnd(11)}${anonymised(message, input)}${durationMs === undefined ? '' : ` (${durationMs} ms)`}`,
      ...(advice ? [' '.repeat(19) + advice] : []),
    ]),
  ];
  return `${lines.join('\n')}\n`;
}
