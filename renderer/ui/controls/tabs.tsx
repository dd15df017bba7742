import type { LucideIcon } from 'lucide-react';
import { Tabs as Radix, ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import './tabs.css';

export interface Tab<Id extends string> {
  readonly id: Id;
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly count?: number;
  readonly content: ReactNode;
}

interface Choosing<Id extends string> {
  readonly label: string;
  readonly value: Id;
  readonly onChange: (id: Id) => void;
}

export function Tabs<Id extends string>({
  label,
  tabs,
  value,
  onChange,
}: Choosing<Id> & { readonly tabs: readonly Tab<Id>[] }) {
  const shown = tabs.find((tab) => tab.id === value) ?? tabs[0];
  return (
    <Radix.Root className="pane tabs" value={shown?.id} onValueChange={(id) => onChange(id as Id)}>
      <Radix.List className="tab-list" aria-label={label}>
        {tabs.map(({ id, label, icon: Icon, count }) => (
          <Radix.Trigger key={id} value={id} className="tab">
            {Icon && <Icon />}
            {label}
            {Boolean(count) && <span className="badge tone-plain">{count}</span>}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {shown && (
        <Radix.Content key={shown.id} value={shown.id} className="pane tab-content">
          {shown.content}
        </Radix.Content>
      )}
    </Radix.Root>
  );
}

/** A few choices side by side, one of which is on. */
export function Segments<Id extends string>(
  props: Choosing<Id> & { readonly options: readonly (readonly [Id, string])[] },
) {
  const { label, options, value, onChange } = props;
  return (
    <ToggleGroup.Root
      type="single"
      className="segments"
      aria-label={label}
      value={value}
      onValueChange={(id) => id && onChange(id as Id)}
    >
      {options.map(([id, words]) => (
        <ToggleGroup.Item key={id} value={id}>
          {words}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
