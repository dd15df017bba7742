import { resolve } from 'node:path';
import type { Command } from 'commander';
import { RepriseError } from '../../desktop/errors.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { contentsOf } from '../../library/export/contents.ts';
import type { Contents } from '../../library/export/contents.ts';
import { exportFlow } from '../../library/export/export-flow.ts';
import { lastChoices } from '../../library/export/last-choices.ts';
import { loadFlowFile } from '../../library/flows/flow-file.ts';
import { withEngine } from '../engine.ts';
import { repeated } from '../flags.ts';
import { note, print, table } from '../output.ts';
import type { OutputOptions } from '../output.ts';

interface ExportFlags extends OutputOptions {
  readonly out?: string;
  readonly list?: boolean;
  readonly dropValue?: readonly string[];
  readonly dropPicture?: readonly string[];
  readonly blackOut?: readonly string[];
}

type Boxes = Readonly<Record<string, readonly FrameBox[]>>;

function boxesOf(earlier: Boxes, specs: readonly string[] = []): Boxes {
  const boxes = new Map(Object.entries(earlier));
  for (const spec of specs) {
    const [, name = '', numbers] = /^(.*?)(?::(\d+,\d+,\d+,\d+))?$/s.exec(spec) ?? [];
    const [x = 0, y = 0, width = Infinity, height = Infinity] = numbers?.split(',').map(Number) ?? [];
    boxes.set(name, [...(boxes.get(name) ?? []), { x, y, width, height }]);
  }
  return Object.fromEntries(boxes);
}

function list({ pictures, values, outside }: Contents, flags: ExportFlags): void {
  const shown = {
    pictures,
    values: values.filter(({ secret, redacted }) => !secret && !redacted),
    outside,
  };
  print(flags, shown, () =>
    table([
      ...shown.values.map(({ param, value }) => ['value', param, value]),
      ...pictures.map(({ name, steps }) => ['picture', name, steps.join('; ')]),
      ...outside.map((file) => ['not held', file]),
    ]),
  );
}

export function define(command: Command): void {
  command
    .description('write a flow as one file to share, or as a process document')
    .argument('<flow>')
    .option('--out <file>', 'a .yaml, .html or .docx file')
    .option('--list', 'write nothing, and list every value and picture that the export would hold')
    .option('--drop-value <name>', 'make this value a parameter with no default; may be repeated', repeated)
    .option('--drop-picture <name>', 'leave this picture out; may be repeated', repeated)
    .option(
      '--black-out <name[:x,y,width,height]>',
      'paint this picture, or a part of it, black; may be repeated',
      repeated,
    )
    .action(async (file: string, flags: ExportFlags) => {
      const { out } = flags;
      if (!out && !flags.list)
        throw new RepriseError(
          'INVALID_ARGS',
          'Name the file to write with --out. It may end in .yaml, .html or .docx.',
        );
      const loaded = await loadFlowFile(file);
      const contents = contentsOf(loaded.flow);
      if (!out || flags.list) return list(contents, flags);
      const last = await lastChoices(loaded);
      const choices = {
        dropValues: [...last.dropValues, ...(flags.dropValue ?? [])],
        dropPictures: [...new Set([...last.dropPictures, ...(flags.dropPicture ?? [])])],
        blackOut: boxesOf(last.blackOut, flags.blackOut),
      };
      const warnings = await withEngine((engine) => exportFlow(loaded, out, engine, choices));
      warnings.forEach(note);
      if ([...last.dropValues, ...last.dropPictures, ...Object.keys(last.blackOut)].length > 0)
        note("What was left out in the app's Export dialog is left out here too.");
      for (const { param } of contents.values.filter(({ secret, redacted }) => redacted && !secret))
        note(`A redacted field's value was left out. The export asks for it as \${${param}}.`);
      for (const { param } of contents.values.filter(({ secret }) => secret))
        note(`A password was left out. The export asks for it as \${${param}}.`);
      if (contents.outside.length > 0)
        note(`The flow also needs what the export does not hold: ${contents.outside.join(', ')}.`);
      print(flags, { out: resolve(out), warnings }, () => `Wrote ${out}`);
    });
}
