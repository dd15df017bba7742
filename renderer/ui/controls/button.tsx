import { LoaderCircle } from 'lucide-react';
import type { LucideIcon } from 'lucide-react';
import { Tooltip } from 'radix-ui';
import { useState } from 'react';
import type { ComponentProps, MouseEvent } from 'react';
import { attempt } from '../feedback/toasts.tsx';
import './button.css';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'onClick'> {
  readonly icon?: LucideIcon;
  readonly look?: 'plain' | 'primary' | 'record' | 'quiet' | 'link';
  /** While a promise that it returns is pending the button shows progress, and a rejection is shown as a message. */
  readonly onClick?: (event: MouseEvent<HTMLButtonElement>) => unknown;
}

export function Button({ icon, look = 'plain', onClick, className = '', children, ...rest }: ButtonProps) {
  const [busy, setBusy] = useState(false);
  const Icon = busy ? LoaderCircle : icon;

  function click(event: MouseEvent<HTMLButtonElement>) {
    if (busy) return;
    attempt(async () => {
      const work = onClick?.(event);
      if (!(work instanceof Promise)) return;
      setBusy(true);
      await work.finally(() => setBusy(false));
    });
  }

  return (
    <button
      type="button"
      className={`button button-${look} ${className}`}
      aria-busy={busy || undefined}
      onClick={click}
      {...rest}
    >
      {Icon && <Icon className={busy ? 'spin' : undefined} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly keys?: string;
}

export function IconButton({ label, keys, look = 'quiet', ...rest }: IconButtonProps) {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>
        <Button {...rest} look={look} aria-label={label} className="button-icon" />
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" sideOffset={6}>
          {label} {keys && <kbd>{keys}</kbd>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
