import { expect, test } from '@playwright/test';
import { demonstrate, replay } from '../bench/field/trial.ts';
import { order } from '../bench/field/web/forms.ts';
import { KITS } from '../bench/field/web/kits.ts';
import { count } from '../bench/field/web/lists.ts';
import { drawnWith } from '../bench/field/web/program.ts';

// In turn, since each installs its library into the same folder.
test.describe.configure({ mode: 'default' });

for (const task of [...drawnWith(KITS.jqueryUi, order), ...drawnWith(KITS.tabulator, count)]) {
  test(`the first recording of "${task.name}" in ${task.program} replays with other values`, async () => {
    const stem = test.info().outputPath(task.name);
    expect(await demonstrate(task, stem)).toMatchObject({ flags: [] });
    expect(await replay(task, stem, 'other values')).toMatchObject({ verdict: 'correct', reason: 'passed' });
  });
}
