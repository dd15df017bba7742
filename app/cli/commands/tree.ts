import type { Command } from 'commander';
import { RepriseError } from '../../desktop/errors.ts';
import { readWindowTree } from '../../desktop/tree.ts';
import type { TreeNode } from '../../desktop/tree.ts';
import { describeWindow, familyOf, findWindow } from '../../desktop/window-family.ts';
import { parseSelector } from '../../flow/workflow/selector.ts';
import { FlowSyntaxError } from '../../flow/syntax-error.ts';
import { outlineTree } from '../../locate/selectors/describe.ts';
import { selectNodes } from '../../locate/selectors/match.ts';
import { withEngine } from '../engine.ts';
import { print } from '../output.ts';
import type { OutputOptions } from '../output.ts';

interface TreeOptions extends OutputOptions {
  readonly window?: string;
  readonly selector?: string;
  readonly depth?: string;
}

function readSelector(text: string) {
  try {
    return parseSelector(text);
  } catch (error) {
    if (!(error instanceof FlowSyntaxError)) throw error;
    throw new RepriseError('INVALID_ARGS', `In the selector, at character ${error.offset + 1}: ${error.message}`);
  }
}

function readDepth(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new RepriseError('INVALID_ARGS', `--depth takes a whole number, not "${text}".`);
}

const cut = (node: TreeNode, depth: number): TreeNode => ({
  ...node,
  children: depth > 0 ? node.children.map((child) => cut(child, depth - 1)) : [],
});

/** A handle means nothing outside this process. */
const toJson = ({ handle, children, ...facts }: TreeNode): object => ({ ...facts, children: children.map(toJson) });

export function define(command: Command): void {
  command
    .description("print a window's accessibility tree, or what a selector finds in it")
    .argument('[title]', 'part of the title; without it, the window in front')
    .option('--window <title>', 'the same as the argument')
    .option('--selector <selector>', 'print only what this finds')
    .option('--depth <levels>', 'how many levels to print')
    .action(async (argument: string | undefined, options: TreeOptions) => {
      const title = options.window ?? argument;
      const selector = options.selector === undefined ? undefined : readSelector(options.selector);
      const depth = options.depth === undefined ? (selector ? 0 : Infinity) : readDepth(options.depth);
      const root = await withEngine(async ({ desktop: { windows, tree } }) => {
        const all = await windows.list();
        const window = title === undefined ? await windows.foreground() : findWindow(all, title);
        if (!window) throw new RepriseError('WINDOW_NOT_FOUND', 'No window is in front. Give part of a title.');
        const read = await readWindowTree(tree, window, familyOf(window, all));
        if (read) return read;
        throw new RepriseError(
          'UNSUPPORTED',
          `${describeWindow(window)} has no accessibility tree. Reprise works from its pixels.`,
        );
      });
      const shown = (selector ? selectNodes(root, selector) : [root]).map((node) => cut(node, depth));
      const lines = shown.flatMap((node) => outlineTree(node));
      print(
        options,
        selector ? shown.map(toJson) : toJson(cut(root, depth)),
        () => lines.join('\n') || 'Nothing matches.',
      );
    });
}
