import { autocompletion, snippetCompletion } from '@codemirror/autocomplete';
import type { CompletionContext } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import {
  codeFolding,
  foldEffect,
  foldGutter,
  foldKeymap,
  HighlightStyle,
  syntaxHighlighting,
} from '@codemirror/language';
import { lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { Annotation } from '@codemirror/state';
import type { Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import type { ViewUpdate } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { getNonce } from 'get-nonce';
import { completeLine } from '../../app/flow/edit/completions.ts';
import type { Position } from '../../app/flow/model.ts';
import { edit, selectStep, useOpenFlow } from './document.ts';
import type { OpenFlow } from './document.ts';
import { allSteps } from '../../app/flow/walk.ts';

const fromCards = Annotation.define<true>();
const withUnixBreaks = (text: string) => text.replace(/\r\n?/g, '\n');

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: 'var(--accent)' },
  { tag: tags.comment, color: 'var(--good)' },
  { tag: [tags.separator, tags.punctuation, tags.brace, tags.squareBracket], color: 'var(--muted)' },
]);

function complete({ state, pos, explicit }: CompletionContext) {
  const line = state.doc.lineAt(pos);
  const { from, options } = completeLine(line.text.slice(0, pos - line.from), { flow: useOpenFlow.getState().shown });
  if (!explicit && line.from + from === pos) return null;
  return {
    from: line.from + from,
    filter: false,
    options: options.map(({ label, snippet }) => (snippet ? snippetCompletion(snippet, { label }) : { label })),
  };
}

function rangeOf(doc: Text, { line, column }: Position) {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return { from: Math.min(from + column - 1, to), to };
}

/** The smallest one change, so that the caret and the folds stay where they are. */
function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let kept = 0;
  while (kept < shorter - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

function foldPictures(view: EditorView): void {
  const text = view.state.doc.toString();
  const heading = /^pictures:.*$/m.exec(text);
  if (!heading) return;
  const from = heading.index + heading[0].length;
  const nextKey = text.slice(from).search(/\n[^\s#]/);
  const to = nextKey < 0 ? text.trimEnd().length : from + nextKey;
  if (to > from) view.dispatch({ effects: foldEffect.of({ from, to }) });
}

function tellCards({ docChanged, selectionSet, state, transactions }: ViewUpdate): void {
  if (transactions.some((transaction) => transaction.annotation(fromCards))) return;
  const { number } = state.doc.lineAt(state.selection.main.head);
  if (docChanged)
    edit((old) => state.doc.sliceString(0, undefined, old.includes('\r\n') ? '\r\n' : '\n'), {
      typing: `line ${number}`,
    });
  const flow = useOpenFlow.getState().reading?.partial;
  const step = selectionSet && flow && allSteps(flow).findLast(({ position }) => position && position.line <= number);
  if (step) selectStep(step.path);
}

function follow(view: EditorView, { text, reading, selected }: OpenFlow, last?: OpenFlow): void {
  const [shown, wanted] = [view.state.doc.toString(), withUnixBreaks(text)];
  if (shown !== wanted) {
    view.dispatch({ changes: difference(shown, wanted), annotations: fromCards.of(true) });
    foldPictures(view);
  }
  const { doc } = view.state;
  if (reading !== last?.reading)
    view.dispatch(
      setDiagnostics(
        view.state,
        (reading?.findings ?? []).map((finding) => ({ ...finding, ...rangeOf(doc, finding) })),
      ),
    );
  const position = reading?.partial
    ? allSteps(reading.partial).find(({ path }) => path === selected)?.position
    : reading?.findings[0];
  if (position && !view.hasFocus && (!last || selected !== last.selected)) {
    view.dispatch({
      selection: { anchor: rangeOf(doc, position).from },
      scrollIntoView: true,
      annotations: fromCards.of(true),
    });
  }
}

/** CodeMirror on the open flow's text. It has no history of its own: the cards' undo serves both. Gives a function that ends it. */
export function mountYamlEditor(parent: HTMLElement): () => void {
  const view = new EditorView({
    parent,
    extensions: [
      EditorView.cspNonce.of(getNonce() ?? ''),
      EditorView.contentAttributes.of({ 'aria-label': "The flow's text", tabindex: '0' }),
      EditorView.lineWrapping,
      lintGutter(),
      lineNumbers(),
      foldGutter(),
      codeFolding(),
      highlightActiveLine(),
      yaml(),
      syntaxHighlighting(colours),
      autocompletion({ override: [complete], icons: false }),
      keymap.of([...defaultKeymap, ...foldKeymap, ...lintKeymap]),
      EditorView.updateListener.of(tellCards),
    ],
  });
  follow(view, useOpenFlow.getState());
  const unsubscribe = useOpenFlow.subscribe((now, last) => follow(view, now, last));
  return () => {
    unsubscribe();
    view.destroy();
  };
}
