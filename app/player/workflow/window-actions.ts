import { belongsTo, describeWindow } from '../../desktop/window-family.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import { isCommitLabel } from '../../flow/commits/button-words.ts';
import type { Predicate, Selector } from '../../flow/workflow/selector.ts';
import { blocked, failed, Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { aimWithin, command } from './aim.ts';
import type { Context } from './context.ts';
import type { Element } from './finder.ts';
import { pressOn } from './pointing.ts';

const CLOSE_LIMIT_MS = 2000;

/** The window that an anchor is, or is in. Undefined when the anchor is not there. */
export async function windowOfAnchor(context: Context, call: Call, name: string): Promise<WindowInfo | undefined> {
  const scope = await context.anchors.scopeOf(name, call);
  if (scope instanceof Halt && scope.why === 'ambiguous') throw scope;
  if (scope instanceof Halt) return undefined;
  if (scope.links.length === 0) return scope.window;
  return (await context.elements(call, { scope: name, selector: '*' }, 'first'))[0]?.window;
}

/** An anchor's dialogs, topmost first: windows that it owns, and dialogs that its tree has as children. */
export async function dialogsOf(context: Context, call: Call, name: string): Promise<Element[]> {
  const found = await context.elements(call, { scope: name, selector: '> dialog' }, 'first');
  return found.toReversed();
}

async function awaitWindow(context: Context, call: Call, name: string): Promise<WindowInfo> {
  const window = await call.progress.until(`the anchor "${name}"`, () => windowOfAnchor(context, call, name));
  if (window) return window;
  const scope = await context.anchors.scopeOf(name, call);
  throw scope instanceof Halt ? scope : blocked('missing', `Nothing fits the anchor "${name}".`);
}

export async function changeWindow(
  context: Context,
  call: Call,
  name: string,
  change: 'Activate' | 'Minimize' | 'Close',
): Promise<void> {
  const { windows } = call.session.engine.desktop;
  const window = await awaitWindow(context, call, name);
  const scope = await context.anchors.scopeOf(name, call);
  const win = call.run.lock(scope instanceof Halt ? window : scope.window);
  call.noteInput(`${change} ${describeWindow(window)}`);
  await call.gate.effect(() =>
    change === 'Activate'
      ? windows.activate(window.id)
      : change === 'Close'
        ? windows.close(window.id)
        : windows.setState(window.id, 'minimized'),
  );
  if (change === 'Activate') await call.show('before', await win.snapshot(call.progress));
  // Picturing the window after the step would bring it back to the front.
  else if (context.run.flow.workflow) call.run.win = undefined;
}

export async function dismissDialog(context: Context, call: Call, name: string): Promise<void> {
  const { windows } = call.session.engine.desktop;
  const [dialog] = await dialogsOf(context, call, name);
  if (!dialog) throw blocked('missing', `The anchor "${name}" has no dialog to dismiss.`);
  const isGone = async () =>
    !(await dialogsOf(context, call, name)).some(({ node }) => node.handle === dialog.node.handle);
  if (dialog.isWindow) {
    call.noteInput(`Close ${describeWindow(dialog.window)}`);
    await call.gate.effect(() => windows.close(dialog.window.id));
    if (await call.progress.until('the dialog to close', isGone, CLOSE_LIMIT_MS)) return;
  }
  const [first] = dialog.inTree
    ? await context.elements(call, { scope: name, selector: '> dialog >> button' }, 'all')
    : [];
  if (first && isCommitLabel(first.node.name) && !/^ok/i.test(first.node.name)) {
    throw blocked(
      'dialog',
      `The dialog would not close, and its first button is "${first.node.name}".`,
      'Click the button that is meant.',
    );
  }
  call.run.lock(dialog.window);
  if (
    first &&
    (await command(call, first, { kind: 'invoke' })) &&
    (await call.progress.until('the dialog to close', isGone, CLOSE_LIMIT_MS))
  )
    return;
  throw failed('no-response', 'The dialog did not close.', 'Click one of its buttons instead.');
}

/** The window in front must be of a program that the flow works in, when it has named any. */
export async function clickInForeground(
  context: Context,
  call: Call,
  name: string,
  onlyButtons: boolean,
): Promise<void> {
  const { windows } = call.session.engine.desktop;
  const is = (attribute: Predicate['attribute'], value: string): Predicate => ({
    attribute,
    operator: '=',
    values: [value],
  });
  const predicates = [is('name', await context.tokens.fill(name)), ...(onlyButtons ? [is('role', 'button')] : [])];
  const selector: Selector = [{ axis: 'descendant', predicates, climb: 0 }];
  const ours = [...context.anchors.windows, ...[...call.session.lockedWindows.values()].map((win) => win.root)];
  const scopeOf = async () => {
    const [front, all] = await Promise.all([windows.foreground(), windows.list()]);
    const isOurs =
      front &&
      (ours.length === 0 ||
        ours.some((root) => belongsTo(front, root, all) || (root.pid !== 0 && root.pid === front.pid)));
    if (isOurs)
      return {
        window: (front.kind === 'popup' && ours.find((root) => belongsTo(front, root, all))) || front,
        links: [],
      };
    return blocked(
      'covered',
      `The window in front${front ? `, ${describeWindow(front)},` : ''} is not of a program that this flow works in.`,
      'Give it an anchor.',
    );
  };
  await pressOn(call, await aimWithin(context, call, scopeOf, selector, 'pointer'));
}
