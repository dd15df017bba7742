import type { SimulatedWindow } from '../desktop/window.ts';
import { Button, Label } from './controls.ts';

const SIZE = { width: 300, height: 130 };

/** A modal message. Its first button has the focus, so a stray Enter or space presses it. */
export function openDialog(
  owner: SimulatedWindow,
  title: string,
  text: string,
  buttons: Readonly<Record<string, () => void>>,
): SimulatedWindow {
  const { box, id } = owner.info;
  const corner = owner.toScreen({ x: (box.width - SIZE.width) >> 1, y: (box.height - SIZE.height) >> 1 });
  const dialog = owner.desktop.open(title, { ...corner, ...SIZE }, { kind: 'dialog', ownerId: id, captionHeight: 24 });
  dialog.add(new Label({ x: 14, y: 30, width: 272, height: 60 })).show(text);
  for (const [index, [label, action]] of Object.entries(buttons).entries()) {
    const button = new Button({ x: 100 + index * 96, y: 94, width: 86, height: 26 }, label, () => {
      dialog.close();
      action();
    });
    dialog.add(button);
    dialog.focus ??= button;
  }
  dialog.onKey = ({ key }) => key === 'Escape' && dialog.close();
  return dialog;
}
