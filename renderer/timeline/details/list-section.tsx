import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../../ui/controls/button.tsx';
import { edit } from '../document.ts';

export interface Item {
  readonly name: string;
  readonly content: ReactNode;
  /** Gives the flow's text without it. Absent where it is still needed. */
  readonly remove?: (text: string) => string;
}

interface ListSectionProps {
  readonly title: string;
  /** Shown while there are no items. */
  readonly about: string;
  readonly items: readonly Item[];
  readonly add?: { readonly label: string; readonly run: () => unknown };
}

export function ListSection({ title, about, items, add }: ListSectionProps) {
  return (
    <section className="stack" aria-label={title}>
      <div className="row">
        <h3 className="grow">{title}</h3>
        {add && (
          <Button icon={Plus} look="quiet" onClick={add.run}>
            {add.label}
          </Button>
        )}
      </div>
      {items.length === 0 && <p className="muted">{about}</p>}
      {items.map(({ name, content, remove }) => (
        <div key={name} className="row details-item">
          {content}
          {remove && <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => edit(remove)} />}
        </div>
      ))}
    </section>
  );
}
