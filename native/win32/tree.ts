import { RepriseError } from '../../app/desktop/errors.ts';
import { MAX_TREE_NODES } from '../../app/desktop/tree.ts';
import type { NodeHandle, TreeCommand, TreePort } from '../../app/desktop/tree.ts';
import { promised } from '../portable/promised.ts';
import { com, GUIDS, PATTERNS, PROPERTIES, UIA } from './abi/automation.ts';
import { describeResult, guid, Release } from './abi/com.ts';
import type { Method } from './abi/com.ts';
import { WIN32 } from './abi/constants.ts';
import { ole32, oleaut32 } from './abi/functions.ts';
import { usePhysicalPixels } from './desktop-metrics.ts';
import { cachedProperty, nodeOf } from './tree-node.ts';
import { timedOut, TIMEOUT_MS, treeReader } from './tree-walk.ts';

const MAX_ELEMENTS_KEPT = 2 * MAX_TREE_NODES;

const ACTIONS: Record<Exclude<TreeCommand['kind'], 'focus'>, [keyof typeof PATTERNS, Method]> = {
  invoke: ['Invoke', com.IUIAutomationInvokePattern.Invoke],
  select: ['SelectionItem', com.IUIAutomationSelectionItemPattern.Select],
  toggle: ['Toggle', com.IUIAutomationTogglePattern.Toggle],
  expand: ['ExpandCollapse', com.IUIAutomationExpandCollapsePattern.Expand],
  collapse: ['ExpandCollapse', com.IUIAutomationExpandCollapsePattern.Collapse],
  'scroll-into-view': ['ScrollItem', com.IUIAutomationScrollItemPattern.ScrollIntoView],
  'set-value': ['Value', com.IUIAutomationValuePattern.SetValue],
};

/** Makes a call whose last parameter receives an interface. Undefined when it fails or gives none. */
function obtain(call: (out: Buffer) => number): bigint | undefined {
  const out = Buffer.alloc(8);
  const result = call(out);
  if (result === UIA.UIA_E_TIMEOUT) throw timedOut();
  return (result >= 0 && out.readBigUInt64LE()) || undefined;
}

function needed(call: (out: Buffer) => number): bigint {
  const object = obtain(call);
  if (!object) throw new RepriseError('UNSUPPORTED', 'UI Automation is not available on this system.');
  return object;
}

function createAutomation(): bigint {
  ole32.CoInitializeEx(null, WIN32.COINIT_MULTITHREADED);
  const create = (kind: string, as: string) => (out: Buffer) =>
    ole32.CoCreateInstance(guid(kind), null, WIN32.CLSCTX_INPROC_SERVER, guid(as), out);
  const withTimeouts = obtain(create(GUIDS.CLSID_CUIAutomation8, GUIDS.IID_IUIAutomation2));
  if (!withTimeouts) return needed(create(GUIDS.CLSID_CUIAutomation, GUIDS.IID_IUIAutomation));
  com.IUIAutomation2.put_ConnectionTimeout(withTimeouts, TIMEOUT_MS);
  com.IUIAutomation2.put_TransactionTimeout(withTimeouts, TIMEOUT_MS);
  return withTimeouts;
}

/** Asks for all of a node's properties in one call to the program. */
function cacheRequest(automation: bigint): bigint {
  const request = needed((out) => com.IUIAutomation.CreateCacheRequest(automation, out));
  for (const property of Object.values(PROPERTIES)) com.IUIAutomationCacheRequest.AddProperty(request, property);
  return request;
}

function elementsOf(call: (out: Buffer) => number): bigint[] {
  const array = obtain(call);
  if (!array) return [];
  const length = Buffer.alloc(4);
  com.IUIAutomationElementArray.get_Length(array, length);
  const children = Array.from({ length: length.readInt32LE() }, (_, index) =>
    obtain((out) => com.IUIAutomationElementArray.GetElement(array, index, out)),
  );
  Release(array);
  return children.filter((child) => child !== undefined);
}

/** The elements that handles stand for. It owns one reference to each, and lets the oldest go. */
class Elements {
  readonly #byHandle = new Map<NodeHandle, bigint>();
  #unnamed = 0;

  get(handle: NodeHandle): bigint | undefined {
    return this.#byHandle.get(handle);
  }

  adopt(element: bigint, known?: NodeHandle): NodeHandle {
    const handle = known ?? (String(cachedProperty(element, 'RuntimeId') ?? '') || `${process.pid}#${++this.#unnamed}`);
    this.#forget(handle);
    this.#byHandle.set(handle, element);
    if (this.#byHandle.size > MAX_ELEMENTS_KEPT) this.#forget(this.#byHandle.keys().next().value ?? '');
    return handle;
  }

  #forget(handle: NodeHandle): void {
    const element = this.#byHandle.get(handle);
    this.#byHandle.delete(handle);
    if (element) Release(element);
  }
}

export function openTree(): TreePort {
  usePhysicalPixels();
  const automation = createAutomation();
  const [oneElement, wholeTree] = [cacheRequest(automation), cacheRequest(automation)];
  const cachesTrees = com.IUIAutomationCacheRequest.put_TreeScope(wholeTree, UIA.TreeScope_Subtree) >= 0;
  // A cache request filters in the same way, so an element has the same children however deep it is read.
  const controls = needed((out) => com.IUIAutomation.get_ControlViewCondition(automation, out));
  const elements = new Elements();

  const read = treeReader<bigint>({
    fetch(handle, scope) {
      const known = elements.get(handle);
      if (!known || (scope === 'subtree' && !cachesTrees)) return undefined;
      const request = scope === 'subtree' ? wholeTree : oneElement;
      return obtain((out) => com.IUIAutomationElement.BuildUpdatedCache(known, request, out));
    },
    fetchChildren: (parent) =>
      elementsOf((out) =>
        com.IUIAutomationElement.FindAllBuildCache(parent, UIA.TreeScope_Children, controls, oneElement, out),
      ),
    cachedChildren: (parent) => elementsOf((out) => com.IUIAutomationElement.GetCachedChildren(parent, out)),
    adopt: (element, handle) => ({
      handle: elements.adopt(element, handle),
      ...nodeOf((name) => cachedProperty(element, name)),
    }),
    cellCount: (element) =>
      Number(cachedProperty(element, 'GridRowCount') ?? 0) * Number(cachedProperty(element, 'GridColumnCount') ?? 0),
    release: Release,
  });

  function perform(handle: NodeHandle, command: TreeCommand): boolean {
    const element = elements.get(handle);
    if (!element) return false;
    if (command.kind === 'focus') return com.IUIAutomationElement.SetFocus(element) >= 0;
    const [name, method] = ACTIONS[command.kind];
    const pattern = obtain((out) =>
      com.IUIAutomationElement.GetCurrentPatternAs(
        element,
        PATTERNS[name],
        guid(GUIDS[`IID_IUIAutomation${name}Pattern`]),
        out,
      ),
    );
    if (!pattern) return false;
    const text = command.kind === 'set-value' ? [oleaut32.SysAllocString(command.value)] : [];
    const result = method(pattern, ...text);
    text.forEach((allocated) => oleaut32.SysFreeString(allocated));
    Release(pattern);
    // False would invite a click instead, and the command may have been carried out already.
    if (result < 0)
      throw new RepriseError(
        'SYSTEM',
        `The program failed to ${command.kind} (UI Automation error ${describeResult(result)}).`,
      );
    return true;
  }

  return promised<TreePort>({
    rootOf({ id, remote }) {
      if (remote) return undefined;
      const bare = obtain((out) => com.IUIAutomation.ElementFromHandle(automation, Number(id), out));
      if (!bare) return undefined;
      const element = obtain((out) => com.IUIAutomationElement.BuildUpdatedCache(bare, oneElement, out));
      Release(bare);
      return element === undefined ? undefined : elements.adopt(element);
    },
    read,
    perform,
  });
}
