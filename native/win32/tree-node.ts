import koffi from 'koffi';
import type { TreeNode } from '../../app/desktop/tree.ts';
import { com, CONTROL_TYPES, FIRST_CONTROL_TYPE, PROPERTIES, UIA } from './abi/automation.ts';
import { WIN32 } from './abi/constants.ts';
import { oleaut32 } from './abi/functions.ts';
import { offsetOf, pack, unpack } from './abi/types.ts';

export type PropertyName = keyof typeof PROPERTIES;
export type PropertyValue = string | number | boolean | number[] | undefined;

/** Fixed English, unlike Windows' localised names, so that a flow runs in any language. */
const ROLES = CONTROL_TYPES.map((name) =>
  name === 'Hyperlink' ? 'link' : name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase(),
);

function valueOf(variant: Buffer): PropertyValue {
  const [kind, value] = [variant.readUInt16LE(), variant.subarray(offsetOf('VARIANT', 'pvRecord'))];
  if (kind === WIN32.VT_I4) return value.readInt32LE();
  if (kind === WIN32.VT_BOOL) return value.readInt16LE() !== 0;
  const address = value.readBigUInt64LE();
  if (kind === WIN32.VT_BSTR) return address ? koffi.decode.string16(address) : '';
  const element =
    kind === (WIN32.VT_ARRAY | WIN32.VT_I4) ? 'int32' : kind === (WIN32.VT_ARRAY | WIN32.VT_R8) ? 'double' : undefined;
  if (!element || !address) return undefined;
  const { pvData, rgsabound } = unpack<{ pvData: bigint; rgsabound: Uint32Array }>('SAFEARRAY', address);
  return rgsabound[0] ? Array.from(koffi.decode(pvData, element, rgsabound[0]) as ArrayLike<number>) : [];
}

/** Undefined where the element does not have the property. */
export function cachedProperty(element: bigint, name: PropertyName): PropertyValue {
  const variant = pack('VARIANT');
  if (com.IUIAutomationElement.GetCachedPropertyValueEx(element, PROPERTIES[name], 1, variant) < 0) return undefined;
  const value = valueOf(variant);
  oleaut32.VariantClear(variant);
  return value;
}

export function nodeOf(property: (name: PropertyName) => PropertyValue): Omit<TreeNode, 'handle' | 'children'> {
  const text = (name: PropertyName) => String(property(name) ?? '');
  const controlType = ROLES[Number(property('ControlType')) - FIRST_CONTROL_TYPE] ?? 'custom';
  const isDialog = controlType === 'window' && (property('IsDialog') === true || text('ClassName') === '#32770');
  const bounds = property('BoundingRectangle');
  const [x = 0, y = 0, width = 0, height = 0] = Array.isArray(bounds) ? bounds.map(Math.round) : [];
  const placed = width > 0 && height > 0 && Number.isFinite(x + y + width + height);
  const [password, help] = [property('IsPassword') === true, text('HelpText')];
  const selected = property('IsSelectionItemPatternAvailable')
    ? property('SelectionItemIsSelected') === true
    : undefined;
  const toggle = property('IsTogglePatternAvailable') ? property('ToggleToggleState') : undefined;
  const mixed = toggle === UIA.ToggleState_Indeterminate;
  const toggled = toggle === undefined || mixed ? undefined : toggle === UIA.ToggleState_On;
  const expansion = property('IsExpandCollapsePatternAvailable')
    ? property('ExpandCollapseExpandCollapseState')
    : undefined;
  return {
    role: isDialog ? 'dialog' : controlType,
    name: text('Name'),
    id: text('AutomationId'),
    help: help || undefined,
    value: !password && property('IsValuePatternAvailable') ? text('ValueValue') : undefined,
    box: placed ? { x, y, width, height } : undefined,
    enabled: property('IsEnabled') !== false,
    visible: placed && property('IsOffscreen') !== true,
    focused: property('HasKeyboardFocus') === true,
    password,
    invokeBlocks: text('FrameworkId') === 'WinForm' || undefined,
    checked: controlType === 'radio button' ? (selected ?? toggled) : toggled,
    mixed: mixed || undefined,
    selected,
    expanded:
      expansion === undefined || expansion === UIA.ExpandCollapseState_LeafNode
        ? undefined
        : expansion !== UIA.ExpandCollapseState_Collapsed,
  };
}
