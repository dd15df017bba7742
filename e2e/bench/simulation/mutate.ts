import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';
import ts from 'typescript';
import { installedFile } from '../../../app/desktop/installation.ts';

/** Gives one function or method of the product another body, or one constant another value. */
export interface Mutation {
  readonly file: string;
  readonly name: string;
  readonly body: string;
}

function bodiesNamed(source: ts.SourceFile, name: string): ts.Node[] {
  const bodies: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    const named = ts.isArrowFunction(node) ? node.parent : node;
    if (ts.isFunctionLike(node) && 'body' in node && node.body && 'name' in named && named.name?.getText() === name)
      bodies.push(node.body);
    if (ts.isVariableDeclaration(node) && node.name.getText() === name && node.initializer)
      if (ts.isNumericLiteral(node.initializer)) bodies.push(node.initializer);
    ts.forEachChild(node, visit);
  };
  visit(source);
  return bodies;
}

function mutated(text: string, { file, name, body }: Mutation): string {
  const [old, ...others] = bodiesNamed(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true), name);
  if (!old || others.length > 0)
    throw new Error(`${file} has no single function or constant ${name}. Update rules.ts.`);
  return `${text.slice(0, old.getStart())}${ts.isNumericLiteral(old) ? body : `{ ${body} }`}${text.slice(old.end)}`;
}

/** Alters the sources as they are bundled, so that the product needs no switch. */
export function mutating(mutations: readonly Mutation[]): Plugin {
  const sources = new Map<string, string>();
  for (const mutation of mutations) {
    const path = installedFile(mutation.file);
    sources.set(path, mutated(sources.get(path) ?? readFileSync(path, 'utf8'), mutation));
  }
  return {
    name: 'mutate',
    setup(build) {
      build.onLoad({ filter: /\.ts$/ }, ({ path }) =>
        sources.has(path) ? { contents: sources.get(path), loader: 'ts' } : undefined,
      );
    },
  };
}
