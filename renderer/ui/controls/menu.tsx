import type { LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useRef } from 'react';
import type { ReactElement } from 'react';
import { attempt } from '../feedback/toasts.tsx';
import './menu.css';

export interface MenuItem {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly keys?: string;
  readonly disabled?: boolean;
  readonly run: () => unknown;
}

interface MenuProps {
  readonly trigger: ReactElement;
  /** They are drawn with a line between them. */
  readonly groups: readonly (readonly MenuItem[])[];
  /** Beside its trigger, a long menu has the window's whole height. */
  readonly side?: 'bottom' | 'right';
}

export function Menu({ trigger, groups, side = 'bottom' }: MenuProps) {
  // An item runs once the menu has handed the focus back, so that a dialog or field that it opens keeps the focus.
  const chosen = useRef<MenuItem>(undefined);

  function closed() {
    const item = chosen.current;
    chosen.current = undefined;
    if (item) queueMicrotask(() => attempt(item.run));
  }

  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          side={side}
          align={side === 'right' ? 'center' : 'end'}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={closed}
        >
          {groups.map((items, index) => (
            <DropdownMenu.Group key={index} className="menu-group">
              {items.map((item) => (
                <DropdownMenu.Item
                  key={item.label}
                  className="menu-item"
                  disabled={item.disabled}
                  onSelect={() => (chosen.current = item)}
                >
                  <item.icon className="muted" />
                  <span className="grow">{item.label}</span>
                  {item.keys && (
                    <span className="muted small" aria-hidden>
                      {item.keys}
                    </span>
                  )}
                </DropdownMenu.Item>
              ))}
            </DropdownMenu.Group>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
