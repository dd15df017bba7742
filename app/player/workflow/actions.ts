import { parseDuration } from '../../flow/duration.ts';
import type { WorkflowAction } from '../../flow/workflow/model.ts';
import { blocked } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { untilUndisturbed } from './aim.ts';
import { navigate, runScript } from './browser.ts';
import type { Context } from './context.ts';
import { click, clickAt, expandOrCollapse, hover, invoke, scrollIntoView, setToggle } from './pointing.ts';
import type { ActionOf } from './pointing.ts';
import { extract } from './reading.ts';
import { exec, moveFile, writeOutput } from './system-actions.ts';
import { focus, pressKey, setValue, typeText } from './typing.ts';
import { changeWindow, clickInForeground, dismissDialog } from './window-actions.ts';

function tabOf({ anchors }: Context, name: string): string {
  const tab = anchors.tabOf(name);
  if (tab === undefined)
    throw blocked('window', `The tab "${name}" is not mounted.`, 'Add it to the phase\'s "mount".');
  return tab;
}

async function evaluateInto({ tokens, memory }: Context, { key, expr, output }: ActionOf<'Eval'>): Promise<void> {
  const value = await tokens.evaluate(expr);
  memory.setLocal(key, value);
  if (output) memory.append(output, [value]);
}

async function evaluateInTab(
  context: Context,
  call: Call,
  { scope, expr, key }: ActionOf<'BrowserEval'>,
): Promise<void> {
  const { tokens, memory } = context;
  const [tab, script] = [tabOf(context, scope), await tokens.pieces(expr)];
  call.noteInput('Run a script in the page');
  const result = await call.gate.effect(() => runScript(call, tab, script));
  if (key)
    memory.append(await tokens.fill(key), [typeof result === 'string' ? result : (JSON.stringify(result) ?? '')]);
}

export async function performAction(context: Context, call: Call, action: WorkflowAction): Promise<void> {
  switch (action.type) {
    case 'Click':
      return click(context, call, action, 'single');
    case 'DoubleClick':
      return click(context, call, action, 'double');
    case 'ClickAt':
      return clickAt(context, call, action);
    case 'Hover':
      return hover(context, call, action);
    case 'Invoke':
      return invoke(context, call, action);
    case 'Focus':
      return untilUndisturbed(call, () => focus(context, call, action));
    case 'ScrollIntoView':
      return scrollIntoView(context, call, action);
    case 'TypeText':
      return typeText(context, call, action);
    case 'PressKey':
      return pressKey(context, call, action);
    case 'SetValue':
      return untilUndisturbed(call, () => setValue(context, call, action));
    case 'SetToggle':
      return untilUndisturbed(call, () => setToggle(context, call, action));
    case 'ExpandCollapse':
      return expandOrCollapse(context, call, action);
    case 'ActivateWindow':
      return changeWindow(context, call, action.scope, 'Activate');
    case 'MinimizeWindow':
      return changeWindow(context, call, action.scope, 'Minimize');
    case 'CloseWindow':
      return changeWindow(context, call, action.scope, 'Close');
    case 'DismissDialog':
      return dismissDialog(context, call, action.scope);
    case 'ClickForegroundButton':
    case 'ClickForeground':
      return clickInForeground(context, call, action.name, action.type === 'ClickForegroundButton');
    case 'Extract':
      return extract(context, call, action);
    case 'Eval':
      return evaluateInto(context, action);
    case 'WriteOutput':
      return writeOutput(context, call, action);
    case 'Exec':
      return exec(context, call, action);
    case 'MoveFile':
      return moveFile(context, call, action);
    case 'Sleep':
      return call.progress.pause(parseDuration(action.duration) ?? 0);
    case 'NoOp':
      return;
    case 'BrowserNavigate':
      return navigate(call, tabOf(context, action.scope), await context.tokens.fill(action.url));
    case 'BrowserEval':
      return evaluateInTab(context, call, action);
  }
}
