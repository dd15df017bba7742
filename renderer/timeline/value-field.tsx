import { Variable } from 'lucide-react';
import type { ComponentProps } from 'react';
import { reference } from '../../app/flow/template.ts';
import { IconButton } from '../ui/controls/button.tsx';
import { TextField } from '../ui/controls/fields.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { useOpenFlow } from './document.ts';
import { sourcesAt } from './sources.ts';

export function useSources() {
  const { shown, selected } = useOpenFlow();
  return shown ? sourcesAt(shown, selected) : [];
}

/** Text that may hold the flow's values, which its menu puts in. */
export function ValueField(props: ComponentProps<typeof TextField>) {
  const items = useSources().map(({ name, label }) => ({
    label,
    icon: Variable,
    run: () => props.onChange(props.value + reference(name)),
  }));
  return (
    <div className="path-field">
      <TextField {...props} />
      <Menu trigger={<IconButton icon={Variable} look="plain" label="Insert a value" />} groups={[items]} />
    </div>
  );
}
