import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { Batch, readData } from '../batch/batch.ts';
import { ledgerFolder } from '../batch/ledger/ledger.ts';
import { installedFile } from '../desktop/installation.ts';
import { lastFrame } from '../trace/model.ts';
import { scratchFolder } from '../trace/testing/sample-run.ts';
import { openTrace } from '../trace/trace.ts';
import { earlierRun } from './runs/earlier-run.ts';
import { loadFlowFile } from './flows/flow-file.ts';
import { readSettings } from './settings.ts';

const FIXTURES = installedFile('app', 'library', 'fixtures');

// Saved by each release against Order Desk, with only their folder names changed. They are never regenerated.
describe.each(readdirSync(FIXTURES))('what release %s saved', (release) => {
  const saved = (name = '') => join(FIXTURES, release, name);

  it('opens: a recorded flow', async () => {
    const { flow } = await loadFlowFile(saved('order.flow.yaml'));
    expect(flow.steps).toHaveLength(9);
    expect(flow.params).toContainEqual({ name: 'customer', default: 'Acme Tools' });
    expect(flow.pictures[flow.steps[6].picture].box.width).toBeGreaterThan(0);
  });

  it('opens: a trace', async () => {
    const trace = openTrace(saved('blocked.trace.zip'));
    expect(trace.model.result).toMatchObject({ status: 'blocked', cause: 'ambiguous' });
    expect(trace.model.steps[3].decisions.at(-1).located.candidates.length).toBeGreaterThan(1);
    expect(trace.flowText()).toContain('4500027611');
    const { name, reading, width, height } = lastFrame(trace.model);
    expect(
      (
        await sharp(await trace.frame(name))
          .raw()
          .toBuffer()
      ).length,
    ).toBe(width * height * 4);
    expect((await trace.reading(reading)).map(({ text }) => text)).toContain('Submit');
  });

  it('is continued with the values that its trace holds, and no default for the others', async () => {
    const trace = openTrace(saved('blocked.trace.zip'));
    const { flow } = await loadFlowFile(saved('order.flow.yaml'));
    const params = [...flow.params, { name: 'not_typed_yet', default: 'From the recording', secret: false }];
    const { values, lost } = await earlierRun(scratchFolder(), trace, { ...flow, params }, 'steps.3');
    expect([Object.keys(values).sort(), lost]).toEqual([['customer', 'quantity', 'reference'], ['not_typed_yet']]);
  });

  it('opens: the journal of a batch that was killed, and knows its rows', async () => {
    const home = scratchFolder();
    const loaded = await loadFlowFile(saved('orders.flow.yaml'));
    const source = { data: saved('orders.csv') };
    const sheet = await readData(loaded, source);
    cpSync(saved('batch-journal.jsonl'), join(ledgerFolder(home, loaded.file, sheet), 'journal.jsonl'));
    const batch = await Batch.open(home, loaded, sheet, source);
    batch.plan('resume');
    expect(batch.results().map(({ status }) => status)).toEqual(['passed', 'failed', 'uncertain', 'pending']);
  });

  it('opens: settings', async () => {
    expect(await readSettings(saved())).toMatchObject({
      stopKey: { key: 'F9', modifiers: ['Ctrl', 'Alt'] },
      keepRunsDays: 7,
      ocr: 'ppocr',
      theme: 'dark',
      allowGuessedClicks: true,
    });
  });
});
