import { markup } from '../../trace/markup.ts';
import { figure, page, tableOf } from '../../trace/page.ts';
import { INPUT_HEADS } from './process.ts';
import type { Process, ProcessStep } from './process.ts';

function stepOf({ number, depth, text, remarks, picture }: ProcessStep) {
  return markup`<section class="step" style="margin-left: ${depth * 2}rem">
<h3>${number}. ${text}</h3>
${remarks.map((remark) => markup`<p>${remark}</p>`)}
${picture && figure(picture.png, `Where to act in step ${number}`, [])}
</section>`;
}

export function processHtml({ title, introduction, inputs, sections }: Process): string {
  return page(
    title,
    markup`<h1>${title}</h1>
${introduction.map((line) => markup`<p>${line}</p>`)}
${inputs.length > 0 && markup`<h2>What you need</h2>${tableOf(INPUT_HEADS, inputs)}`}
${sections.map((section) => markup`<h2>${section.title}</h2>${section.steps.map(stepOf)}`)}`,
  );
}
