import { TriangleAlert } from 'lucide-react';
import { Component } from 'react';
import type { ReactNode } from 'react';
import { Button } from '../ui/controls/button.tsx';
import { Empty } from '../ui/feedback/notice.tsx';
import { messageOf } from '../ui/feedback/toasts.tsx';

/** A screen that cannot be drawn says so, and leaves the others working. */
export class Fallback extends Component<{ readonly children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override render() {
    if (this.state.failure === undefined) return this.props.children;
    const again = <Button onClick={() => this.setState({ failure: undefined })}>Try again</Button>;
    return (
      <Empty icon={TriangleAlert} title="This screen cannot be shown" actions={again}>
        Your work is saved. The cause: {this.state.failure}
      </Empty>
    );
  }
}
