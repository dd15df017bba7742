import { centreOf } from '../../../desktop/geometry.ts';
import type { InputPort } from '../../../desktop/input.ts';
import type { Clock } from './clock.ts';
import type { Widget } from './window.ts';

/** Works a program at a clerk's pace, for the recorder to watch. */
export class Person {
  constructor(
    private readonly input: InputPort,
    private readonly clock: Clock,
  ) {}

  async click({ window, box }: Pick<Widget, 'window' | 'box'>): Promise<void> {
    await this.input.move(window.toScreen(centreOf(box)));
    await this.wait(300);
    await this.input.button('left', true);
    await this.wait(70);
    await this.input.button('left', false);
    await this.wait(900);
  }

  async type(text: string): Promise<void> {
    for (const character of text) {
      await this.input.type(character);
      await this.wait(150);
    }
    await this.wait(500);
  }

  wait(ms: number): Promise<void> {
    return this.clock.sleep(ms);
  }
}
