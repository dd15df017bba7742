import { create } from 'zustand';

export type Pane = 'step' | 'live' | 'tree' | 'details' | 'yaml' | 'runs' | 'versions';

/** The live view raises another window, so it never opens by itself. */
export const usePane = create<{
  pane: Pane;
  /** The path of a step whose target is being pointed at. */ repointed?: string;
}>(() => ({
  pane: localStorage.getItem('flow-pane') === 'yaml' ? 'yaml' : 'step',
}));

export function showPane(pane: Pane, repointed?: string): void {
  localStorage.setItem('flow-pane', pane);
  usePane.setState({ pane, repointed });
}
