import { BookOpenText, CircleDot, GraduationCap, Play } from 'lucide-react';
import { startPractice } from '../recorder/practice.tsx';
import { Button } from '../ui/controls/button.tsx';
import './welcome.css';

const stages = [
  [CircleDot, 'Show it', 'Do the task once, in any program, while Reprise watches.'],
  [BookOpenText, 'Read it', 'Each step is a plain sentence that you can change.'],
  [Play, 'Run it', 'Reprise does it again. When it is not sure, it stops and shows you why.'],
] as const;

export function Welcome() {
  return (
    <section className="welcome">
      <h2>Show a task once. Reprise does it again.</h2>
      <ol>
        {stages.map(([Icon, title, words]) => (
          <li key={title} className="card stack tight">
            <Icon />
            <h3>{title}</h3>
            <p className="muted">{words}</p>
          </li>
        ))}
      </ol>
      <Button icon={GraduationCap} look="primary" onClick={startPractice}>
        Practise on Order Desk
      </Button>
      <p className="muted">
        Order Desk is a pretend order form, so nothing can go wrong. Were you sent a flow? Drop its file here.
      </p>
    </section>
  );
}
