import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { earlierRun } from '../../library/runs/earlier-run.ts';
import { loadFlowText } from '../../library/flows/flow-file.ts';
import { runFlow } from '../../library/runs/run-flow.ts';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { openTrace } from '../../trace/trace.ts';
import { HIDDEN, Privacy, REDACTED } from './privacy.ts';
import { withFakeClock } from '../testing/desktop/clock.ts';
import { SimulatedDesktop } from '../testing/desktop/desktop.ts';
import { connect, QUICK } from '../testing/desktop/ports.ts';
import { loadEngines, simulatedReader } from '../testing/desktop/reader.ts';
import { loadThemes } from '../testing/desktop/theme.ts';
import { addField } from '../testing/programs/entry-form.ts';
import { WINDOW_SIZE } from '../testing/programs/task.ts';
import { Label } from '../testing/widgets/controls.ts';

function knowing(secret, wording = '') {
  const privacy = Object.assign(new Privacy(), { wording });
  privacy.conceal(secret);
  return privacy;
}

/** The lines that stay, of a message that wraps beside a menu. */
function legible(privacy, message) {
  const at = (x, row, text) => ({ text, box: { x, y: 10 + 22 * row, width: 150, height: 14 } });
  const lines = message.flatMap((text, row) => [at(0, row, `Menu ${row}`), at(200, row, text)]);
  const frame = { width: 400, height: 120, data: new Uint8Array(400 * 120 * 4) };
  return privacy
    .cover(frame, lines, [])
    .lines.map(({ text }) => text)
    .filter((text) => !text.startsWith('Menu'));
}

describe('a secret that the program repeats', () => {
  it.each([
    ['wrapped', 'amber tiger walks north', ['The key amber tiger', 'walks north is wrong']],
    ['with a short last word', 'amber tiger ox', ['The key amber tiger', 'ox is wrong']],
    ['broken in a word', 'Qz7-kite', ['Rejected: Qz7', '-kite (code 4)']],
    ['broken with a hyphen', 'vortex88', ['Rejected: vor-', 'tex88']],
    ['cut short', 'tk_live_93hdUw72Ppx', ['Unknown token tk_live_93h...']],
    ['by its end', 'tk_live_93hdUw72Ppx', ['Unknown token ...w72Ppx']],
    ['misread', 'Harbour-5521', ['Sorry, Harbcur-5521 has expired']],
    ['with a letter lost', 'Harbour-5521', ['Sorry, Harbur-5521 has expired']],
    ['misread and cut short', 'correcthorsebattery', ['Bad: correcthcrseba…']],
    ['in capitals and groups', 'ab12cd34ef56', ['Key AB12 CD34', 'EF56 is used']],
    ['made of punctuation', '#!a$%&7', ['Bad: #!a$%&7']],
  ])('is hidden when it is %s', (_, secret, message) => {
    const privacy = knowing(secret);
    expect(legible(privacy, ['Sign-in failed', ...message, 'Try once more'])).toEqual([
      'Sign-in failed',
      'Try once more',
    ]);
    for (const line of message) expect(privacy.scrub(`It shows "${line}".`)).toContain(HIDDEN);
  });

  it('leaves the rest of a reason', () => {
    expect(knowing('amber tiger walks north').scrub('Seen: "The key amber tiger", "walks north is wrong".')).toBe(
      `Seen: "The key ${HIDDEN} is wrong".`,
    );
  });

  it("hides neither the flow's own labels nor data that resembles it by chance", () => {
    expect(legible(knowing('Invoice2031!', 'Click "Invoice"'), ['Invoice', '12/05/2031'])).toHaveLength(2);
    expect(knowing('pat.lee@brookdairy.example').scrubOutput('Brook')).toBe('Brook');
    expect(knowing('4417').scrubOutput('44.17')).toBe('44.17');
    expect(knowing('7700123456').scrubOutput('7700123999')).toBe('7700123999');
    expect(knowing('amber tiger walks north').scrubOutput('Bad key amber tiger')).toBe(`Bad key ${HIDDEN}`);
  });
});

it('hides a short redacted value only where it stands alone', () => {
  const privacy = new Privacy();
  privacy.redact('7');
  expect([privacy.scrub('Typed "7" in step 7'), privacy.scrubValue('7'), privacy.scrubValue('17')]).toEqual([
    `Typed "${REDACTED}" in step 7`,
    REDACTED,
    '17',
  ]);
});

it('keeps redacted fields out of every trace, and gives their values to the run that continues', async () => {
  const [home, [theme], engines] = [scratchFolder(), await loadThemes(), await loadEngines()];
  vi.stubEnv('DISPLAY', '');
  vi.stubEnv('XDG_RUNTIME_DIR', scratchFolder());
  const loaded = loadFlowText(
    `name: Pay
window: Payroll
params: [{ name: account, default: '55019283' }]
redact: [Salary, { target: { rect: [120, 76, 220, 30] } }]
steps:
  - Remember the "Salary" field as salary
  - Type \${account} into the "Account" field
  - Type \${captured.salary}/\${account} into the "Note" field
`,
    join(home, 'pay.flow.yaml'),
  );
  await withFakeClock(async (clock) => {
    const desktop = new SimulatedDesktop(theme);
    const window = desktop.open('Payroll', { x: 0, y: 0, ...WINDOW_SIZE });
    const [salary, note, account] = ['Salary', 'Note', 'Account'].map((label, row) => addField({ window }, row, label));
    const echo = window.add(new Label({ x: 16, y: 160, width: 300, height: 24 }));
    salary.text = '61450';
    account.onLeave = (text) => (echo.show(`Paying to ${text}`), text);
    const engine = { desktop: connect(desktop, clock, QUICK), reader: simulatedReader(engines, clock, 10) };

    const first = await runFlow(engine, loaded, { home, values: { account: '83746529' }, to: 'steps.1' });
    salary.text = '';
    const earlier = await earlierRun(home, openTrace(first.trace.file), loaded.flow, 'steps.2');
    const second = await runFlow(engine, loaded, { home, from: 'steps.2', earlier });

    expect([second.result.status, note.text, echo.text]).toEqual(['passed', '61450/83746529', 'Paying to 83746529']);
    expect(second.result.outputs).toEqual({ salary: '61450' });
    for (const { trace } of [first, second]) {
      const entries = Object.entries(unzipSync(readFileSync(trace.file))).filter(([name]) => !name.endsWith('.png'));
      const written = entries.map(([, bytes]) => strFromU8(bytes)).join('\n');
      expect(written).toContain(REDACTED);
      expect(written).not.toMatch(/\b(61450|83746529)\b/);
    }
  });
}, 60_000);
