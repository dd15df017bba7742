import { RepriseError } from '../../desktop/errors.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { boundsOf, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox, Size } from '../../desktop/geometry.ts';
import type { ImagesPort } from '../../desktop/images.ts';
import { isCommit } from '../../flow/commits.ts';
import type { Flow, Picture, Step } from '../../flow/model.ts';
import { printCheck, printCondition } from '../../flow/sentences/print.ts';
import type { Phase } from '../../flow/workflow/model.ts';
import { summarize } from '../flow-summary.ts';

const MARK = [225, 29, 72, 255];
const MARK_WIDTH = 3;
/** A 500-step recording has about 10 MB of pictures, and 100 million pixels. */
const MOST_PICTURE_MEGABYTES = 50;
const MOST_PIXELS = 500_000_000;

export interface ProcessStep {
  /** Such as `3`, or `3.1` inside a block. */
  readonly number: string;
  readonly depth: number;
  readonly text: string;
  readonly remarks: readonly string[];
  /** With its target outlined. */
  readonly picture?: Size & { readonly png: Uint8Array };
}

/** A flow as instructions for a person. The page and the Word file are both made from this. */
export interface Process {
  readonly title: string;
  readonly introduction: readonly string[];
  readonly inputs: readonly (readonly [name: string, example: string, description: string])[];
  readonly sections: readonly { readonly title: string; readonly steps: readonly ProcessStep[] }[];
}

export const INPUT_HEADS = ['Name', 'Example', 'Notes'];

function outlined(bitmap: Bitmap, target: FrameBox): Bitmap {
  const data = new Uint8Array(bitmap.data);
  const outer = intersection(boundsOf(bitmap), grow(target, MARK_WIDTH + 1)) ?? boundsOf(bitmap);
  for (let y = 0; y < outer.height; y++) {
    for (let x = 0; x < outer.width; x++) {
      const inset = Math.min(x, y, outer.width - 1 - x, outer.height - 1 - y);
      if (inset < MARK_WIDTH) data.set(MARK, (Math.floor(outer.y + y) * bitmap.width + Math.floor(outer.x + x)) * 4);
    }
  }
  return { ...bitmap, data };
}

/** Outlines each picture's target, until the document would grow past its limits. */
function markerOf(images: ImagesPort): (picture: Picture) => Promise<ProcessStep['picture']> {
  let [bytes, pixels] = [0, 0];
  return async ({ png, box }) => {
    const bitmap = outlined(await images.decode(Buffer.from(png, 'base64')), box);
    const { width, height } = bitmap;
    const marked = await images.encode(bitmap, { format: 'png' });
    bytes += marked.length;
    pixels += width * height;
    if (bytes <= MOST_PICTURE_MEGABYTES * 2 ** 20 && pixels <= MOST_PIXELS) return { width, height, png: marked };
    throw new RepriseError(
      'INVALID_ARGS',
      `The document's pictures would pass the limit of ${MOST_PICTURE_MEGABYTES} MB or ${MOST_PIXELS / 1e6} million pixels. Drop some, or split the flow.`,
    );
  };
}

function textOf(step: Step): string {
  switch (step.kind) {
    case 'assert':
      return /^wait /i.test(step.intent) ? step.intent : `Check: ${step.intent}`;
    case 'when':
      return `Only if ${printCondition(step.condition)}:`;
    case 'repeat':
      return `Repeat, at most ${step.max} times, until ${printCondition(step.until)}:`;
    case 'foreach':
      return `For each of ${step.values.map((value) => (typeof value === 'string' ? value : Object.values(value).join(' / '))).join(', ')}:`;
    case 'in':
      return `In ${step.surface}:`;
    default:
      return step.intent;
  }
}

function remarksOn(flow: Flow, step: Step): string[] {
  const check = step.kind === 'act' && step.expect?.condition.kind !== 'workflow' && step.expect;
  return [
    step.kind === 'manual' && 'A person does this.',
    isCommit(flow, step) && 'This changes the business system. Do it only once.',
    check && `Then check: ${printCheck(check)}`,
  ].filter((remark) => typeof remark === 'string');
}

function stepsOfPhase(phase: Phase): readonly Step[] {
  if (phase.kind === 'steps') return phase.steps;
  const intent =
    phase.kind === 'subflow'
      ? `Follow the flow ${phase.file}`
      : `If ${printCondition(phase.condition)}, go on at "${phase.goTo}"`;
  return [{ kind: 'freeform', path: phase.path, intent }];
}

export async function processOf(flow: Flow, images: ImagesPort): Promise<Process> {
  const mark = markerOf(images);
  async function numbered(
    steps: readonly Step[],
    before: number,
    within: readonly number[] = [],
  ): Promise<ProcessStep[]> {
    const listed: ProcessStep[] = [];
    const enabled = steps.filter(({ disabled }) => !disabled);
    for (const [index, step] of enabled.entries()) {
      const number = [...within, before + index + 1];
      const picture = step.kind === 'act' && step.picture ? flow.pictures[step.picture] : undefined;
      const remarks = remarksOn(flow, step);
      listed.push({
        number: number.join('.'),
        depth: within.length,
        text: textOf(step),
        remarks,
        picture: picture && (await mark(picture)),
      });
      if ('steps' in step) listed.push(...(await numbered(step.steps, 0, number)));
    }
    return listed;
  }

  const parts: (readonly [string, readonly Step[]])[] = [
    ['First, once', flow.setup],
    ['Steps', flow.steps],
    ...(flow.workflow?.phases ?? []).map((phase) => [phase.name, stepsOfPhase(phase)] as const),
    ['To get back to the start', flow.reset],
  ];
  const sections: Process['sections'][number][] = [];
  let count = 0;
  for (const [title, steps] of parts) {
    const listed = await numbered(steps, count);
    count += listed.filter(({ depth }) => depth === 0).length;
    if (listed.length > 0) sections.push({ title, steps: listed });
  }
  const { windows, secrets } = summarize(flow);
  return {
    title: flow.name,
    introduction: [flow.description, windows.length > 0 && `Done in: ${windows.join(', ')}`].filter(
      (line) => typeof line === 'string',
    ),
    inputs: [
      ...flow.params
        .filter(({ secret }) => !secret)
        .map((param) => [`\${${param.name}}`, param.default ?? '', param.description ?? ''] as const),
      ...secrets.map((name) => [`\${${name}}`, '', 'A secret. It is not kept in this document.'] as const),
    ],
    sections,
  };
}
