import { GraduationCap } from 'lucide-react';
import { go } from '../shell/navigation.ts';
import { Button } from '../ui/controls/button.tsx';
import { Screen } from '../ui/layout/screen.tsx';
import { startPractice } from './practice.tsx';
import { WindowGallery } from './window-gallery.tsx';

export function PickScreen() {
  const practise = (
    <Button icon={GraduationCap} onClick={startPractice}>
      Practise on Order Desk
    </Button>
  );
  return (
    <Screen
      title="Which window is the task in?"
      detail="Pick the one where it begins. If you go on to another, Reprise asks whether to record there too."
      actions={practise}
    >
      <div className="scroll padded">
        <WindowGallery onPick={(window) => go({ screen: 'live', window })} />
      </div>
    </Screen>
  );
}
