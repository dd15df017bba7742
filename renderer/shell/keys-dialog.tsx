import { Dialog } from '../ui/feedback/dialog.tsx';

const keys = [
  ['Record a flow', 'Ctrl+N'],
  ['Import a flow or open a run', 'Ctrl+O'],
  ['Export', 'Ctrl+E'],
  ['Schedules, team, needs attention', 'Ctrl+3', 'Ctrl+4', 'Ctrl+5'],
  ['Search', 'Ctrl+F'],
  ['Undo, redo', 'Ctrl+Z', 'Ctrl+Y'],
  ['Run, run step by step', 'F5', 'F10'],
  ['Previous or next step', '↑', '↓'],
  ['Move the step', 'Ctrl+↑', 'Ctrl+↓'],
  ['Edit or delete the step', 'Enter', 'Delete'],
  ['In a run: zoom in, zoom out', '+', '-'],
  ['In a run: the whole window, back to the target', '0', '1'],
  ['In a run: pan', '←', '↑', '→', '↓'],
  ['In a run: previous or next step', 'Page Up', 'Page Down'],
  ['Reach a message', 'F6'],
] as const;

export function KeysDialog() {
  return (
    <Dialog title="Keyboard shortcuts" description="Tab reaches every control. The stop key is in Settings.">
      <dl className="stack tight">
        {keys.map(([meaning, ...chords]) => (
          <div key={meaning} className="row">
            <dt className="grow">{meaning}</dt>
            {chords.map((chord) => (
              <dd key={chord}>
                <kbd>{chord}</kbd>
              </dd>
            ))}
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
