import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import type { TreeNode } from '../../app/desktop/tree.ts';
import './tree-view.css';

interface TreeViewProps {
  readonly root: TreeNode;
  /** Handles of the elements to highlight. */
  readonly matches?: ReadonlySet<string>;
  readonly onPick?: (node: TreeNode) => void;
}

const MAX_SHOWN = 80;
const cut = (text: string) => (text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text);

function Words({ node }: { readonly node: TreeNode }) {
  const { role, name, id, value, enabled, visible, checked, selected, password } = node;
  const states = [
    !enabled && 'disabled',
    !visible && 'off-screen',
    checked && 'checked',
    selected && 'selected',
    password && 'password',
  ];
  return (
    <>
      <span className="muted">{role}</span> {name && <b>{cut(name)}</b>} {id && <code>#{id}</code>}{' '}
      {value && <i>{cut(value)}</i>} <span className="muted small">{states.filter(Boolean).join(', ')}</span>
    </>
  );
}

/** Programs wrap their content in many nameless panes. A run of them shares one line, to keep the tree narrow. */
function runFrom(node: TreeNode): TreeNode[] {
  const [only, second] = node.children;
  return only && !second && node.role === 'pane' && !node.name && !node.id ? [node, ...runFrom(only)] : [node];
}

function Branch({ root, matches, onPick }: TreeViewProps) {
  const [open, setOpen] = useState(true);
  const run = runFrom(root);
  const { children, role, name } = run.at(-1) ?? root;
  const Item = onPick ? 'button' : 'span';
  return (
    <li>
      <div className="tree-line">
        {children.length > 0 && (
          <button
            type="button"
            className="tree-fold"
            aria-expanded={open}
            aria-label={`What is inside ${role} ${name}`}
            onClick={() => setOpen(!open)}
          >
            <ChevronRight />
          </button>
        )}
        {run.map((node) => (
          <Item
            key={node.handle}
            className={`tree-item ${matches?.has(node.handle) ? 'tree-match' : ''}`}
            onClick={onPick && (() => onPick(node))}
          >
            <Words node={node} />
          </Item>
        ))}
      </div>
      {open && children.length > 0 && (
        <ul>
          {children.map((child) => (
            <Branch key={child.handle} root={child} matches={matches} onPick={onPick} />
          ))}
        </ul>
      )}
    </li>
  );
}

/** An accessibility tree, each branch of which folds. */
export function TreeView(props: TreeViewProps) {
  return (
    <ul className="tree-view" aria-label="Accessibility tree">
      <Branch {...props} />
    </ul>
  );
}
