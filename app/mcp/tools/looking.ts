import * as z from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import { toScreen, toScreenBox } from '../../desktop/frame.ts';
import { readWindowTree } from '../../desktop/tree.ts';
import { describeWindow } from '../../desktop/window-family.ts';
import { parseSentence } from '../../flow/sentences/parse.ts';
import { parseSelector } from '../../flow/workflow/selector.ts';
import { FlowSyntaxError } from '../../flow/syntax-error.ts';
import { outlineTree, selectorFor } from '../../locate/selectors/describe.ts';
import { TreeIndex } from '../../locate/selectors/match.ts';
import { selectOnScene } from '../../locate/selectors/on-scene.ts';
import { locateSentence } from '../../locate/sentence.ts';
import { elementsOf } from '../../screen/elements.ts';
import { summaryOf } from '../../screen/summary.ts';
import { action } from '../tool.ts';
import type { Context, Tool } from '../tool.ts';
import { viewOf, windowName, windowNamed } from '../windows.ts';
import { screenshot } from './window.ts';

const MAX_MATCHES = 50;
const MAX_TREE_LINES = 3000;

const window = windowName.optional();

function selectorOf(text: string) {
  try {
    return parseSelector(text);
  } catch (error) {
    throw error instanceof FlowSyntaxError
      ? new RepriseError('INVALID_ARGS', `The selector is wrong at character ${error.offset + 1}: ${error.message}`)
      : error;
  }
}

async function treeOf(context: Context, name: string | undefined) {
  const { window, family } = await windowNamed(context, name);
  return { window, root: await readWindowTree(context.engine.desktop.tree, window, family).catch(() => undefined) };
}

export const listWindows = action('The open windows, topmost first.', [], {}, async (_, { engine }) => ({
  windows: await engine.desktop.windows.list(),
}));

export const desktop: Tool = {
  about: 'Windows, their accessibility trees, and selectors. Without "window", the one in front is meant.',
  actions: {
    list_windows: listWindows,
    element_tree: action(
      'The tree, an element a line.',
      [],
      { window, selector: z.string().optional(), depth: z.int().min(0).optional() },
      async ({ window: name, selector, depth = Infinity }, context) => {
        const { window, root } = await treeOf(context, name);
        if (!root)
          throw new RepriseError('UNSUPPORTED', `${describeWindow(window)} has no tree. Use the "vision" tool.`);
        const tops = selector ? new TreeIndex(root).select(selectorOf(selector)).map(({ node }) => node) : [root];
        const lines = tops.flatMap((node) => outlineTree(node)).filter((line) => line.search(/\S/) <= 2 * depth);
        return { tree: lines.slice(0, MAX_TREE_LINES).join('\n'), truncated: lines.length > MAX_TREE_LINES };
      },
    ),
    find_elements: action(
      'Tests a selector, such as ">> button[name=Save]", on the tree or else on the pixels.',
      [],
      { window, selector: z.string() },
      async ({ window: name, selector: text }, context) => {
        const selector = selectorOf(text);
        const { window, root } = await treeOf(context, name);
        if (root) {
          const index = new TreeIndex(root);
          const found = index.select(selector);
          const matches = found.slice(0, MAX_MATCHES).map(({ node }) => {
            const { handle, children, ...facts } = node;
            return { ...facts, selector: selectorFor(index, node) };
          });
          return { source: 'tree', count: found.length, matches };
        }
        const { view } = await viewOf(context, window.id);
        const found = await selectOnScene(selector, view);
        if ('needsTree' in found) throw new RepriseError('UNSUPPORTED', found.needsTree);
        const matches = found
          .slice(0, MAX_MATCHES)
          .map(({ node: { role, name }, place }) => ({ role, name, box: toScreenBox(view, place.box) }));
        return { source: 'text', count: found.length, matches };
      },
    ),
  },
};

export const vision: Tool = {
  about: 'Reads a window from its pixels, without raising it. Passwords, and whatever covers it, are black.',
  actions: {
    ocr: action('Its lines of text.', [], { window }, async ({ window }, context) => {
      const { view, about } = await viewOf(context, window);
      const lines = view.scene.lines.map(({ text, box, sure }) => ({ text, sure, box: toScreenBox(view, box) }));
      return { ...about, lines };
    }),
    layout: action(
      'Its elements, each with its role, label, value and state.',
      [],
      { window },
      async ({ window }, context) => {
        const { view, about } = await viewOf(context, window);
        const elements = elementsOf(view).map((element) => ({
          ...summaryOf(element),
          box: toScreenBox(view, element.box),
        }));
        return { ...about, elements };
      },
    ),
    locate: action('Where a sentence would act.', [], { window, step: z.string() }, async (input, context) => {
      const parsed = parseSentence(input.step);
      if (!parsed.ok) throw new RepriseError('INVALID_ARGS', parsed.message);
      const { view, about } = await viewOf(context, input.window);
      const located = await locateSentence(parsed.value, view);
      const candidates = located.candidates.map((candidate) => ({
        ...candidate,
        box: toScreenBox(view, candidate.box),
      }));
      if (located.status !== 'found') return { ...about, status: located.status, reason: located.reason, candidates };
      const { status, source, disabled, point, box } = located;
      return { ...about, status, source, disabled, point: toScreen(view, point), box: toScreenBox(view, box) };
    }),
    screenshot,
  },
};
