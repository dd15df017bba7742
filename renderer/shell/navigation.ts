import { create } from 'zustand';
import type { WindowInfo } from '../../app/desktop/windows.ts';

export type Route =
  | { readonly screen: 'library' | 'settings' | 'pick' | 'attention' | 'team' }
  | { readonly screen: 'runs'; readonly batch?: string }
  | { readonly screen: 'schedules'; readonly select?: string }
  | { readonly screen: 'live'; readonly window: WindowInfo; readonly practice?: boolean }
  | { readonly screen: 'flow'; readonly flowId: string; readonly select?: string }
  | { readonly screen: 'batch'; readonly flowId: string }
  | { readonly screen: 'run'; readonly runId: string };

const LAST_FLOW = 'open-flow';
const lastFlow = localStorage.getItem(LAST_FLOW);

export const useRoute = create<{ route: Route; previous?: Route }>(() => ({
  route: lastFlow ? { screen: 'flow', flowId: lastFlow } : { screen: 'library' },
}));

export function go(route: Route): void {
  if (route.screen === 'flow') localStorage.setItem(LAST_FLOW, route.flowId);
  else localStorage.removeItem(LAST_FLOW);
  useRoute.setState((now) => ({ route, previous: now.route }));
}
