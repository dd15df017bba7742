import type { WorkflowAction } from './model.ts';

/** An action as a sentence, with all that it enters, runs or writes. */
export function describeAction(action: WorkflowAction): string {
  const scope = 'scope' in action ? action.scope : '';
  const it = 'selector' in action && action.selector !== '*' ? `${action.selector} in ${scope}` : scope;
  switch (action.type) {
    case 'Click':
      return `Click ${it}`;
    case 'DoubleClick':
      return `Double-click ${it}`;
    case 'Hover':
      return `Hover over ${it}`;
    case 'ClickAt':
      return `Click (${action.kind}) at ${action.x_pct}%, ${action.y_pct}% of ${it}`;
    case 'Invoke':
      return `Press ${it}`;
    case 'Focus':
      return `Put the focus on ${it}`;
    case 'ScrollIntoView':
      return `Scroll to ${it}`;
    case 'TypeText':
      return `Type ${JSON.stringify(action.text)} into ${it}`;
    case 'PressKey':
      return `Press the keys ${JSON.stringify(action.key)} in ${it}`;
    case 'SetValue':
      return `Set ${it} to ${JSON.stringify(action.value)}`;
    case 'SetToggle':
      return `${action.state ? 'Check' : 'Uncheck'} ${it}`;
    case 'ExpandCollapse':
      return `${action.state === 'expand' ? 'Expand' : 'Collapse'} ${it}`;
    case 'ActivateWindow':
      return `Bring ${it} to the front`;
    case 'MinimizeWindow':
      return `Minimize ${it}`;
    case 'CloseWindow':
      return `Close ${it}`;
    case 'DismissDialog':
      return `Close the dialog of ${it}`;
    case 'ClickForegroundButton':
    case 'ClickForeground':
      return `Click "${action.name}" in the window in front`;
    case 'Extract':
      return `Remember ${action.multiple ? 'every ' : ''}${it} as ${action.key}`;
    case 'Eval':
      return `Work out ${action.expr} as ${action.output ?? action.key}`;
    case 'WriteOutput':
      return `Write ${action.key} to the file ${action.path}`;
    case 'Exec':
      return `Run the command ${[action.command, ...(action.args ?? [])].join(' ')}`;
    case 'MoveFile':
      return `Move the file ${action.source} to ${action.destination}`;
    case 'Sleep':
      return `Wait for ${action.duration}`;
    case 'NoOp':
      return 'Do nothing';
    case 'BrowserNavigate':
      return `Open ${action.url} in ${it}`;
    case 'BrowserEval':
      return `Run the script ${action.expr} in ${it}`;
  }
}
