import * as z from 'zod';
import { validateCoordinates } from '../../assist/grid.ts';
import { RepriseError } from '../../desktop/errors.ts';
import { toFrame } from '../../desktop/frame.ts';
import type { ScreenPoint } from '../../desktop/geometry.ts';
import { belongsTo } from '../../desktop/window-family.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import { parseKeyPress } from '../../flow/keys.ts';
import { press } from '../../player/actions/keys.ts';
import { PressEvidence } from '../../player/input/press-evidence.ts';
import type { Call } from '../../player/run/run.ts';
import { asRun, unlessStopped } from '../acting.ts';
import { action } from '../tool.ts';
import type { Context, Tool } from '../tool.ts';
import { windowName, windowNamed } from '../windows.ts';

const at = { window: windowName.optional(), x: z.int(), y: z.int() };

/** A popup or dialog is driven through the window that it belongs to. */
function rootOf(window: WindowInfo, all: readonly WindowInfo[]): WindowInfo {
  return window.kind === 'main'
    ? window
    : (all.find((other) => other.kind === 'main' && belongsTo(window, other, all)) ?? window);
}

async function inWindow(
  context: Context,
  name: string | undefined,
  intent: string,
  send: (call: Call) => Promise<unknown>,
) {
  const { window, all } = await windowNamed(context, name);
  return asRun(context, intent, async (call) => {
    const win = call.run.lock(rootOf(window, all));
    await call.show('before', await win.settledSnapshot(call.progress));
    context.runs.forgetEntered();
    await send(call);
    return { window: window.id };
  });
}

async function guessed(
  context: Context,
  name: string | undefined,
  verb: string,
  points: readonly [ScreenPoint, ...ScreenPoint[]],
  send: (call: Call) => Promise<void>,
) {
  const { screen, windows } = context.engine.desktop;
  const displays = (await screen.displays().catch(() => [])).map(({ box }) => box);
  for (const point of points) validateCoordinates(point, displays);
  const intent = `${verb} the guessed point ${points.map(({ x, y }) => `${x},${y}`).join(' to ')}`;
  const result = await inWindow(context, name ?? (await windows.at(points[0]))?.id, intent, (call) => {
    call.source = 'vision';
    call.degraded = true;
    call.noteInput(verb, call.win.lastCapture && toFrame(call.win.lastCapture.frame, points[0]));
    return send(call);
  });
  return { ...result, source: 'vision' };
}

const POINTING = ['input', 'guessed'] as const;

export const input: Tool = {
  about:
    'Raw mouse and keyboard, in screen pixels, for what run_actions cannot name. Input goes only to "window": by default the one at the point, or in front.',
  actions: {
    click: action(
      'Clicks a point.',
      POINTING,
      { ...at, button: z.enum(['left', 'middle', 'right']).optional(), count: z.int().min(1).max(3).optional() },
      ({ window, button, count, ...point }, context) =>
        guessed(context, window, 'Click', [point], async (call) => {
          const snapshot = await call.win.snapshot(call.progress);
          await call.gate.click(
            point,
            button,
            count,
            new PressEvidence(call, snapshot, { point: toFrame(snapshot.frame, point) }),
          );
        }),
    ),
    move: action('Moves the pointer.', POINTING, at, ({ window, ...point }, context) =>
      guessed(context, window, 'Move to', [point], ({ gate }) => gate.move(point)),
    ),
    drag: action(
      'Drags.',
      POINTING,
      { ...at, toX: z.int(), toY: z.int() },
      ({ window, toX, toY, ...from }, context) => {
        const to = { x: toX, y: toY };
        return guessed(context, window, 'Drag', [from, to], ({ gate }) => gate.drag(from, to));
      },
    ),
    scroll: action(
      'Turns the wheel; positive is down.',
      POINTING,
      { ...at, notches: z.int().min(-100).max(100) },
      ({ window, notches, ...point }, context) =>
        guessed(context, window, 'Scroll at', [point], ({ gate }) => gate.wheel(point, notches)),
    ),
    type: action(
      'Types at the focus. The text is not logged.',
      ['input'],
      { window: at.window, text: z.string().min(1).max(20_000) },
      ({ window, text }, context) =>
        inWindow(context, window, 'Type a text', ({ gate, session }) => {
          session.privacy.conceal(text);
          return gate.type(text);
        }),
    ),
    key: action(
      'Presses keys, such as Ctrl+S.',
      ['input'],
      { window: at.window, keys: z.string() },
      (input, context) => {
        const keys = parseKeyPress(input.keys);
        if (!keys) throw new RepriseError('INVALID_ARGS', 'That is no key. Write it like Enter, F5 or Ctrl+S.');
        return inWindow(context, input.window, 'Press a key', (call) => press(call, { kind: 'press', ...keys }));
      },
    ),
  },
};

export const clipboard: Tool = {
  about: "The clipboard's text.",
  actions: {
    read: action('Reads it.', ['clipboard'], {}, async (_, { engine }) => ({
      text: await engine.desktop.clipboard.read(),
    })),
    write: action('Replaces it.', ['clipboard'], { text: z.string() }, async ({ text }, context) => {
      await unlessStopped(context, () => context.engine.desktop.clipboard.write(text));
      return { length: text.length };
    }),
  },
};
