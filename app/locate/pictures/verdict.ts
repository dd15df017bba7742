import { bottomOf, rightOf } from '../../desktop/geometry.ts';
import type { DecodedPicture } from '../../screen/pictures/parts.ts';
import { isSamePlace } from '../../screen/pictures/sightings.ts';
import type { Sighting } from '../../screen/pictures/sightings.ts';
import { percent } from '../../values/text.ts';
import type { Candidate, Place, Refusal } from '../place.ts';

const MAX_CANDIDATES = 12;

/** What one search saw and why each sighting lost. */
export class Findings {
  readonly notes: string[] = [];
  readonly seen: Sighting[] = [];
  readonly lost = new Map<Sighting, string>();

  include({ lost, notes }: { lost: ReadonlyMap<Sighting, string>; notes: readonly string[] }): void {
    for (const [sighting, why] of lost) this.lost.set(sighting, why);
    this.notes.push(...notes);
  }

  private candidates(winner?: Sighting): Candidate[] {
    const rank = (sighting: Sighting) => (sighting === winner ? 4 : sighting.score + (sighting.unlike ? 0 : 1));
    const kept: Sighting[] = [];
    for (const sighting of [...this.seen].sort((a, b) => rank(b) - rank(a))) {
      if (kept.length < MAX_CANDIDATES && !kept.some((other) => isSamePlace(other, sighting))) kept.push(sighting);
    }
    return kept.map((sighting) => ({
      box: sighting.box,
      text: '',
      source: 'picture',
      score: sighting.score,
      ...(sighting !== winner && {
        lost: sighting.unlike ?? this.lost.get(sighting) ?? 'Another looks just the same.',
      }),
    }));
  }

  refuse(status: Refusal['status'], reason: string): Refusal {
    return { status, reason, candidates: this.candidates(), notes: this.notes };
  }

  choose(picture: DecodedPicture, winner: Sighting): Place {
    const { at, box, by, faded, recoloured, score } = winner;
    const clamped = (value: number, least: number, limit: number) =>
      Math.max(least, Math.min(limit - 1, Math.floor(value)));
    const runnerUp = this.candidates(winner)[1];
    const rival = runnerUp ? `The next best is ${percent(runnerUp.score)} alike` : 'Nothing else looks like it';
    return {
      status: 'found',
      point: {
        x: clamped(at.x + (picture.aim.x + 0.5) * at.scale, box.x, rightOf(box)),
        y: clamped(at.y + (picture.aim.y + 0.5) * at.scale, box.y, bottomOf(box)),
      },
      box,
      source: 'picture',
      degraded: by === 'edges' || Boolean(recoloured),
      ...(faded && { disabled: true }),
      candidates: this.candidates(winner),
      notes: [
        ...this.notes,
        `It is ${percent(score)} like the picture, at ${percent(at.scale)} of its size (compared on ${by}). ${rival}.`,
      ],
    };
  }
}
