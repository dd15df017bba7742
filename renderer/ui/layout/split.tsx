import type { ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import './split.css';

interface SplitProps {
  /** The sizes are remembered under this name. */
  readonly id: string;
  /** `size` is a CSS length or a percentage; one part should have none. */
  readonly parts: readonly { readonly size?: string; readonly least: number; readonly content: ReactNode }[];
}

export function Split({ id, parts }: SplitProps) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    storage: localStorage,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group className="split" defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {parts.flatMap(({ size, least, content }, index) => [
        index > 0 && <Separator key={`before-${index}`} className="split-handle" aria-label="Resize the panels" />,
        <Panel key={index} id={`${id}-${index}`} defaultSize={size} minSize={least}>
          {content}
        </Panel>,
      ])}
    </Group>
  );
}
