import type { FrameBox, FramePoint, Size } from '../desktop/geometry.ts';
import { Markup, markup } from './markup.ts';

const STYLE = `
:root { color-scheme: light dark; --line: #8884; --quiet: #6b7280; --good: #15803d; --bad: #c2261d; --doubt: #a15c07 }
@media (prefers-color-scheme: dark) { :root { --quiet: #a1a8b5; --good: #4ade80; --bad: #fb8a83; --doubt: #fbbf24 } }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1.5rem; overflow-wrap: break-word }
h1 { margin-bottom: .2rem } h2 { font-size: 1.15rem; margin-top: 2rem } h3 { font-size: 1rem; margin: 0 }
table { border-collapse: collapse; margin: .6rem 0 }
th, td { text-align: left; vertical-align: top; padding: .25rem 1.2rem .25rem 0; border-bottom: 1px solid var(--line) }
.step { border-top: 1px solid var(--line); padding: .6rem 0; break-inside: avoid }
.step p { margin: .3rem 0 }
summary { cursor: pointer } summary .quiet { float: right }
.quiet, figcaption { color: var(--quiet); font-size: .9em }
.status { font-weight: 600; color: var(--bad) } summary .status { display: inline-block; width: 5.5rem }
.passed { color: var(--good) } .uncertain, .stopped { color: var(--doubt) } .skipped, .pending { color: var(--quiet) }
figure { display: inline-block; vertical-align: top; margin: .5rem 1rem .5rem 0; max-width: 100% }
.picture { position: relative; display: inline-block; outline: 1px solid var(--line) }
.picture img { display: block; max-width: 100%; height: auto }
.picture svg { position: absolute; inset: 0; width: 100%; height: 100%; fill: none; stroke: #e11d48; stroke-width: 3 }
.picture .lost { stroke: #d97706; stroke-width: 2; stroke-dasharray: 5 3 }
.picture text { fill: #b45309; stroke: #fff; paint-order: stroke; font: bold 15px sans-serif }`;

/** One file that loads nothing and runs nothing. */
export function page(title: string, body: Markup, moreStyle = ''): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(STYLE + moreStyle)}</style>
</head>
<body><main>${body}</main></body>
</html>
`.text;
}

export function outline({ x, y, width, height }: FrameBox, kind: 'chosen' | 'lost' = 'chosen'): Markup {
  return markup`<rect class="${kind}" x="${x - 2}" y="${y - 2}" width="${width + 4}" height="${height + 4}" rx="3"/>`;
}

export const ring = ({ x, y }: FramePoint): Markup => markup`<circle cx="${x}" cy="${y}" r="9"/>`;

/** Undefined for bytes that are no PNG. */
export function pngSize(png: Uint8Array): Size | undefined {
  const bytes = Buffer.from(png.buffer, png.byteOffset, png.length);
  if (bytes.length < 24 || bytes.toString('latin1', 12, 16) !== 'IHDR') return undefined;
  return { width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20) };
}

export function figure(png: Uint8Array, description: string, marks: readonly Markup[], caption?: string): Markup {
  const { width, height } = pngSize(png) ?? { width: 0, height: 0 };
  return markup`<figure><div class="picture"><img alt="${description}" width="${width}" height="${height}" src="data:image/png;base64,${new Markup(Buffer.from(png).toString('base64'))}">${
    marks.length > 0 && markup`<svg aria-hidden="true" viewBox="0 0 ${width} ${height}">${marks}</svg>`
  }</div>${caption && markup`<figcaption>${caption}</figcaption>`}</figure>`;
}

export function tableOf(heads: readonly string[], rows: readonly (readonly string[])[]): Markup | false {
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`);
  return rows.length > 0 && markup`<table><tr>${heads.map((head) => markup`<th>${head}</th>`)}</tr>${body}</table>`;
}
