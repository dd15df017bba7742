import { BellRing, CalendarClock, CircleDot, History, LayoutGrid, Settings, Users } from 'lucide-react';
import type { LucideIcon } from 'lucide-react';
import logo from '../../resources/icons/icon.svg';
import { useAttention } from '../attention/store.ts';
import { AppMenu } from './app-menu.tsx';
import { go, useRoute } from './navigation.ts';
import type { Route } from './navigation.ts';
import './rail.css';

type Section = 'library' | 'pick' | 'runs' | 'schedules' | 'team' | 'attention' | 'settings';

const sections: readonly (readonly [Section, string, LucideIcon])[] = [
  ['library', 'Flows', LayoutGrid],
  ['pick', 'Record', CircleDot],
  ['runs', 'Runs', History],
  ['schedules', 'Schedules', CalendarClock],
  ['team', 'Team', Users],
  ['attention', 'Needs attention', BellRing],
  ['settings', 'Settings', Settings],
];

const within: Partial<Record<Route['screen'], Section>> = { flow: 'library', live: 'pick', run: 'runs' };

export function Rail() {
  const { screen } = useRoute().route;
  const current = sections.some(([section]) => section === screen) ? screen : (within[screen] ?? 'library');
  const waiting = useAttention(({ items }) => items?.length ?? 0);
  return (
    <nav className="rail" aria-label="Sections">
      <img src={logo} alt="Reprise" width={32} height={32} />
      {sections.map(([section, label, Icon]) => (
        <button
          key={section}
          type="button"
          aria-current={section === current ? 'page' : undefined}
          onClick={() => go({ screen: section })}
        >
          <Icon />
          {label}
          {section === 'attention' && waiting > 0 && (
            <span className="rail-count">{waiting > 99 ? '99+' : waiting}</span>
          )}
        </button>
      ))}
      <AppMenu />
    </nav>
  );
}
