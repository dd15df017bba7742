import { bindInterfaces } from './com.ts';
import type { Interfaces } from './com.ts';

export const UIA = {
  TreeScope_Children: 2,
  TreeScope_Subtree: 7,
  ToggleState_On: 1,
  ToggleState_Indeterminate: 2,
  ExpandCollapseState_Collapsed: 0,
  ExpandCollapseState_LeafNode: 3,
  UIA_E_TIMEOUT: 0x80131505 | 0,
} as const;

/** Each is UIA_<name>PropertyId. */
export const PROPERTIES = {
  RuntimeId: 30000,
  BoundingRectangle: 30001,
  ControlType: 30003,
  Name: 30005,
  HasKeyboardFocus: 30008,
  IsEnabled: 30010,
  AutomationId: 30011,
  ClassName: 30012,
  HelpText: 30013,
  IsPassword: 30019,
  IsOffscreen: 30022,
  FrameworkId: 30024,
  IsExpandCollapsePatternAvailable: 30028,
  IsSelectionItemPatternAvailable: 30036,
  IsTogglePatternAvailable: 30041,
  IsValuePatternAvailable: 30043,
  ValueValue: 30045,
  GridRowCount: 30062,
  GridColumnCount: 30063,
  ExpandCollapseExpandCollapseState: 30070,
  SelectionItemIsSelected: 30079,
  ToggleToggleState: 30086,
  IsDialog: 30174,
} as const;

export const FIRST_CONTROL_TYPE = 50000;

/** Each is UIA_<name>ControlTypeId, in order from the first. */
export const CONTROL_TYPES =
  `Button Calendar CheckBox ComboBox Edit Hyperlink Image ListItem List Menu MenuBar MenuItem ProgressBar
  RadioButton ScrollBar Slider Spinner StatusBar Tab TabItem Text ToolBar ToolTip Tree TreeItem Custom Group Thumb DataGrid DataItem
  Document SplitButton Window Pane Header HeaderItem Table TitleBar Separator SemanticZoom AppBar`.split(/\s+/);

/** Each is UIA_<name>PatternId. */
export const PATTERNS = {
  Invoke: 10000,
  Value: 10002,
  ExpandCollapse: 10005,
  SelectionItem: 10010,
  Toggle: 10015,
  ScrollItem: 10017,
};

export const GUIDS = {
  CLSID_CUIAutomation: 'ff48dba4-60ef-4201-aa87-54103eef594e',
  CLSID_CUIAutomation8: 'e22ad333-b25f-460c-83d0-0581107395c9',
  IID_IUIAutomation: '30cbe57d-d9d0-452a-ab13-7ac5ac4825ee',
  IID_IUIAutomation2: '34723aff-0c9d-49d0-9896-7ab52df8cd8a',
  IID_IUIAutomationExpandCollapsePattern: '619be086-1f4e-4ee4-bafa-210128738730',
  IID_IUIAutomationInvokePattern: 'fb377fbe-8ea6-46d5-9c73-6499642d3059',
  IID_IUIAutomationScrollItemPattern: 'b488300f-d015-4f19-9c29-bb595e3645ef',
  IID_IUIAutomationSelectionItemPattern: 'a8efa66a-0fda-421a-9194-38021f3578ea',
  IID_IUIAutomationTogglePattern: '94cf8058-9b8d-4ab9-8bfd-4cd0a33c8c70',
  IID_IUIAutomationValuePattern: 'a94cd8b1-0844-4cd6-9d2d-640537ab39e9',
};

export const INTERFACES = {
  IUIAutomation: {
    ElementFromHandle: [6, 'UIA_HWND, IUIAutomationElement **'],
    get_ControlViewCondition: [18, 'IUIAutomationCondition **'],
    CreateCacheRequest: [20, 'IUIAutomationCacheRequest **'],
  },
  IUIAutomation2: { put_ConnectionTimeout: [61, 'DWORD'], put_TransactionTimeout: [63, 'DWORD'] },
  IUIAutomationCacheRequest: { AddProperty: [3, 'PROPERTYID'], put_TreeScope: [7, 'TreeScope'] },
  IUIAutomationElement: {
    SetFocus: [3, ''],
    FindAllBuildCache: [
      8,
      'TreeScope, IUIAutomationCondition *, IUIAutomationCacheRequest *, IUIAutomationElementArray **',
    ],
    BuildUpdatedCache: [9, 'IUIAutomationCacheRequest *, IUIAutomationElement **'],
    GetCachedPropertyValueEx: [13, 'PROPERTYID, BOOL, VARIANT *'],
    GetCurrentPatternAs: [14, 'PATTERNID, REFIID, void **'],
    GetCachedChildren: [19, 'IUIAutomationElementArray **'],
  },
  IUIAutomationElementArray: { get_Length: [3, 'int *'], GetElement: [4, 'int, IUIAutomationElement **'] },
  IUIAutomationExpandCollapsePattern: { Expand: [3, ''], Collapse: [4, ''] },
  IUIAutomationInvokePattern: { Invoke: [3, ''] },
  IUIAutomationScrollItemPattern: { ScrollIntoView: [3, ''] },
  IUIAutomationSelectionItemPattern: { Select: [3, ''] },
  IUIAutomationTogglePattern: { Toggle: [3, ''] },
  IUIAutomationValuePattern: { SetValue: [3, 'BSTR'] },
} satisfies Interfaces;

export const com = bindInterfaces(INTERFACES);
