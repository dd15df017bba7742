import { markup } from '../../trace/markup.ts';
import type { Markup } from '../../trace/markup.ts';
import { figure, page } from '../../trace/page.ts';
import { COMMIT_NOTE, factsOf, pictureDescription } from './model.ts';
import type { Block, Process, StepBlock, Words } from './model.ts';

const STYLE = `
@page { margin: 18mm; @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 9pt system-ui, sans-serif } }
:root { --accent: light-dark(#3f3bb8, #aaa8ff); --tint: light-dark(#eeeefd, #28284a); --warm: light-dark(#fdf2dc, #372b13) }
body { max-width: 48rem }
h1 { font-size: 2rem; line-height: 1.2 } h1 + p { font-size: 1.1rem; margin-top: .6rem; white-space: pre-line }
h2 { color: var(--accent); font-size: 1.25rem; border-bottom: 2px solid var(--tint); margin-bottom: .5rem } h3 { margin: 1.4rem 0 .4rem; font-size: 1.1rem }
h2, h3, .window { break-after: avoid } tr, li { break-inside: avoid } .starts-page { break-before: page }
table { width: 100% } thead th { background: var(--tint) } th, td { padding: .3rem .6rem } .facts th { width: 6rem; padding-left: 0 }
var { color: var(--accent); font-weight: 600 }
.window { margin: 1.2rem 0 0; padding: .3rem .6rem; background: var(--tint); font-weight: 600 }
.step { display: grid; grid-template-columns: 2.4rem minmax(0, 1fr); border: 0; padding: .6rem 0 .2rem }
.step p { margin: 0 0 .3rem } .step figure { display: block; margin: .4rem 0 } .step img { width: auto; max-height: 24rem }
.step .commit { padding: .2rem .6rem; border-left: 3px solid var(--doubt); background: var(--warm); font-weight: 600 }
@media print { :root { color-scheme: light; print-color-adjust: exact } body { margin: 0; padding: 0; font-size: 10.5pt } .step img { max-height: 85mm } }`;

const wordsOf = (words: Words) =>
  words.map(({ kind, text }) =>
    kind === 'text' ? text : kind === 'label' ? markup`<b>${text}</b>` : markup`<var>${text}</var>`,
  );

function stepOf(step: StepBlock): Markup {
  const { number, depth, words, remarks, commits, picture } = step;
  return markup`<section class="step" style="margin-left: ${depth * 2}rem"><b>${number === undefined ? '•' : `${number}.`}</b><div>
<p>${wordsOf(words)}</p>
${commits && markup`<p class="commit">${COMMIT_NOTE}</p>`}
${remarks.map((remark) => markup`<p class="quiet">${wordsOf(remark)}</p>`)}
${picture && figure(picture.png, pictureDescription(step), [])}
</div></section>`;
}

function blockOf(block: Block): Markup {
  switch (block.kind) {
    case 'step':
      return stepOf(block);
    case 'heading':
      return block.level === 1
        ? markup`<h2 class="${block.startsPage && 'starts-page'}">${block.text}</h2>`
        : markup`<h3>${block.text}</h3>`;
    case 'window':
      return markup`<p class="window">${wordsOf(block.words)}</p>`;
    case 'text':
      return markup`<p>${wordsOf(block.words)}</p>`;
    case 'list':
      return markup`<ul>${block.items.map((item) => markup`<li>${wordsOf(item)}</li>`)}</ul>`;
    case 'table': {
      const heads = block.heads.map((head, at) => markup`<th style="width: ${block.widths[at]}%">${head}</th>`);
      const rows = block.rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${wordsOf(cell)}</td>`)}</tr>`);
      return markup`<table><thead><tr>${heads}</tr></thead><tbody>${rows}</tbody></table>`;
    }
  }
}

export function processHtml(process: Process): string {
  const facts = factsOf(process).map(([name, value]) => markup`<tr><th scope="row">${name}</th><td>${value}</td></tr>`);
  const body = markup`<h1>${process.title}</h1>
<p>${process.purpose}</p>
<table class="facts">${facts}</table>
${process.blocks.map((block) => markup`${blockOf(block)}\n`)}`;
  return page(process.title, body, STYLE);
}
