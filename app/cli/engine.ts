import type { OcrEngine } from '../sight/text/reading.ts';
import { defaultHome } from '../library/home.ts';
import { readSettings } from '../library/settings.ts';
import { startEngine } from '../workers/engine.ts';
import { adoptSystemRegion } from '../workers/region.ts';

export type RunningEngine = ReturnType<typeof startEngine>;

/** Runs the work with an engine, whose workers start on first use, and ends them afterwards. */
export async function withEngine<T>(
  work: (engine: RunningEngine) => Promise<T>,
  options: { readonly ocr?: OcrEngine } = {},
): Promise<T> {
  const engine = startEngine({ ocr: options.ocr ?? (await readSettings(defaultHome())).ocr });
  try {
    await adoptSystemRegion(engine.machine);
    return await work(engine);
  } finally {
    await engine.close();
  }
}
