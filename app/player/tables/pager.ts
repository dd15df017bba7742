import { areLevel } from '../../desktop/spans.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { locateWithPicture } from '../../locate/pictures/locate-with-picture.ts';
import { phrasesOf } from '../../screen/text/phrases.ts';
import { clickAt } from '../actions/pointing.ts';
import { awaitReady } from '../window/busy.ts';
import type { Found } from '../search/found.ts';
import { Disturbed, Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { pictureNamed, seek } from '../search/seek.ts';
import { TableView } from './table-view.ts';
import type { Page } from './table-view.ts';

/** How long a pager that looks spent is given to prove that it is not. */
const LAST_PAGE_MS = 1500;
const MAX_ATTEMPTS = 3;
const MAX_PAGES = 20_000;
/** The quickest way back comes first. Nothing is pressed that does not stand in line with the pager, to its left. */
const WAYS_BACK = [
  /^(?:[«<‹|]+ ?)?(?:first|erste)$/i,
  /^(?:«|<<|\|<)$/,
  /^(?:[«<‹←] ?)?(?:prev(?:ious)?|vorherige|précédent)$/i,
  /^[<‹]$/,
];

const contentOf = ({ rows }: Page) => JSON.stringify(rows.map(({ cells }) => cells.map(({ text }) => text)));

/** Turns the pages of one table. */
export class Pager {
  constructor(
    private readonly heading: string,
    private readonly target: Target,
    private readonly picture?: string,
  ) {}

  /** The next page, or undefined where there is none. `isShort` says that this one has fewer rows than those before it. */
  async next(call: Call, view: TableView, page: Page, isFirst: boolean, isShort = false): Promise<Page | undefined> {
    if (page.count?.to !== undefined && page.count.to === page.count.total) return undefined;
    for (let attempt = 1; ; attempt++) {
      // A program may leave the pager out on its last page. On the first, it may just as well be misnamed.
      const found = await this.find(call, isFirst && page.count?.total !== page.rows.length);
      if (!found) return undefined;
      const hasMore = page.count?.to !== undefined;
      try {
        return await this.press(call, view, found, !hasMore && (isShort || found.place.disabled === true));
      } catch (error) {
        if (!(error instanceof Disturbed) || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  /** Undefined where the pager shows no way back in words or arrows. */
  async first(call: Call, view: TableView, from: Page): Promise<Page | undefined> {
    let page = from;
    for (let turns = 0; turns < MAX_PAGES && page.count?.from !== 1; turns++) {
      const next = await this.find(call, false);
      const beside = next
        ? phrasesOf(next.snapshot.scene).filter(({ box }) => areLevel(box, next.place.box) && box.x < next.place.box.x)
        : [];
      const back = WAYS_BACK.flatMap((words) => beside.filter(({ text }) => words.test(text)))[0];
      if (!next || !back) return undefined;
      const point = { x: back.box.x + (back.box.width >> 1), y: back.box.y + (back.box.height >> 1) };
      const earlier = await this.press(
        call,
        view,
        { snapshot: next.snapshot, place: { ...next.place, point, box: back.box } },
        page.count?.from === undefined,
      );
      if (!earlier) break;
      page = earlier;
    }
    return page;
  }

  /** For finding a row again: shows each later page, and then each from the first on. */
  async *pagesAfterThis(call: Call): AsyncIterator<void> {
    const view = new TableView(call, this.heading);
    let page: Page | undefined = await view.find();
    for (const isSecondRound of [false, true]) {
      if (isSecondRound) page = await this.first(call, view, await view.snapshot(true));
      if (isSecondRound && page) yield;
      for (let turns = 0; page && turns < MAX_PAGES; turns++) {
        page = await this.next(call, view, await view.snapshot(true), false);
        if (page) yield;
      }
    }
  }

  private async find(call: Call, isNeeded: boolean): Promise<Found | undefined> {
    const { win, progress, run } = call;
    const snapshot = await win.withTree(await win.settledSnapshot(progress), progress);
    const query = {
      target: await run.values.target(this.target),
      purpose: 'act',
      picture: await pictureNamed(call, this.picture),
    } as const;
    const place = await locateWithPicture(query, snapshot);
    if (place.status === 'found' && !place.partial) return { snapshot, place };
    progress.renew(isNeeded ? run.timeoutMs : LAST_PAGE_MS);
    try {
      return await seek(call, this.target, { picture: this.picture });
    } catch (error) {
      if (error instanceof Halt && (error.why === 'disabled' || (error.why === 'missing' && !isNeeded)))
        return undefined;
      throw error;
    } finally {
      progress.renew(run.timeoutMs);
    }
  }

  /** The page that the press leads to. Only one that stays as it is for the step's whole time is the last, unless it looks so. */
  private async press(
    call: Call,
    view: TableView,
    { snapshot, place }: Found,
    looksLast: boolean,
  ): Promise<Page | undefined> {
    const { win, progress } = call;
    const before = await view.snapshot();
    call.progress.log(`Turning the page with ${printTarget(this.target)}`);
    await call.gate.aside(() => clickAt(call, snapshot, place.point, 'single', place));
    win.beforeLastAction = snapshot;
    progress.renew();
    let now = before;
    const hasTurned = async () => {
      if ((await win.settledSnapshot(progress)) !== now.snapshot) now = await view.snapshot();
      return now.rows.length > 0 && contentOf(now) !== contentOf(before);
    };
    if (
      !(await progress.until('the next page', hasTurned, looksLast ? LAST_PAGE_MS + win.pace.allowanceMs : undefined))
    ) {
      await awaitReady(call, true);
      // Two pages may hold equal rows, and then only the count moves on.
      if (!(await hasTurned()) && now.count?.from === before.count?.from) return undefined;
    }
    progress.renew();
    return view.snapshot(true);
  }
}
