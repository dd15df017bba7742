import koffi from 'koffi';
import type { TypeObject } from 'koffi';

/** A handle or an address is a number, or a bigint where it came from koffi; memory that Windows fills is a Buffer. */
export type Argument = number | bigint | Buffer | string | null | { readonly x: number; readonly y: number };

const SCALARS = {
  int16: 'SHORT',
  uint16: 'WORD',
  int32: `int LONG BOOL HRESULT MONITOR_DPI_TYPE PROCESS_DPI_AWARENESS PROPERTYID PATTERNID TreeScope BitmapPixelFormat`,
  uint32: 'UINT DWORD ULONG',
  intptr_t: `HANDLE HWND HDC HBITMAP HGDIOBJ HMONITOR HKL HHOOK HINSTANCE HDESK HKEY HMENU UIA_HWND DPI_AWARENESS_CONTEXT
    WPARAM LPARAM LRESULT ULONG_PTR SIZE_T`,
  'void *': 'WNDENUMPROC MONITORENUMPROC HOOKPROC BSTR HSTRING REFIID',
  str16: 'LPCWSTR',
};

/** Windows' own type names, with the type that koffi is told. */
export const SCALAR_TYPES = new Map(
  Object.entries(SCALARS).flatMap(([type, names]) => names.split(/\s+/).map((name) => [name, type])),
);

export const LAYOUTS = {
  POINT: { x: 'LONG', y: 'LONG' },
  RECT: { left: 'LONG', top: 'LONG', right: 'LONG', bottom: 'LONG' },
  LASTINPUTINFO: { cbSize: 'UINT', dwTime: 'DWORD' },
  GUITHREADINFO: {
    cbSize: 'DWORD',
    flags: 'DWORD',
    hwndActive: 'HWND',
    hwndFocus: 'HWND',
    hwndCapture: 'HWND',
    hwndMenuOwner: 'HWND',
    hwndMoveSize: 'HWND',
    hwndCaret: 'HWND',
    rcCaret: 'RECT',
  },
  TITLEBARINFO: { cbSize: 'DWORD', rcTitleBar: 'RECT', rgstate: 'DWORD[6]' },
  BITMAPINFOHEADER: {
    biSize: 'DWORD',
    biWidth: 'LONG',
    biHeight: 'LONG',
    biPlanes: 'WORD',
    biBitCount: 'WORD',
    biCompression: 'DWORD',
    biSizeImage: 'DWORD',
    biXPelsPerMeter: 'LONG',
    biYPelsPerMeter: 'LONG',
    biClrUsed: 'DWORD',
    biClrImportant: 'DWORD',
  },
  MOUSEINPUT: { dx: 'LONG', dy: 'LONG', mouseData: 'DWORD', dwFlags: 'DWORD', time: 'DWORD', dwExtraInfo: 'ULONG_PTR' },
  KEYBDINPUT: { wVk: 'WORD', wScan: 'WORD', dwFlags: 'DWORD', time: 'DWORD', dwExtraInfo: 'ULONG_PTR' },
  /** `mi` is the largest member of a union, whose place `ki` shares. */
  INPUT: { type: 'DWORD', mi: 'MOUSEINPUT' },
  KBDLLHOOKSTRUCT: { vkCode: 'DWORD', scanCode: 'DWORD', flags: 'DWORD', time: 'DWORD', dwExtraInfo: 'ULONG_PTR' },
  MSLLHOOKSTRUCT: { pt: 'POINT', mouseData: 'DWORD', flags: 'DWORD', time: 'DWORD', dwExtraInfo: 'ULONG_PTR' },
  MSG: { hwnd: 'HWND', message: 'UINT', wParam: 'WPARAM', lParam: 'LPARAM', time: 'DWORD', pt: 'POINT' },
  SHELLEXECUTEINFOW: {
    cbSize: 'DWORD',
    fMask: 'ULONG',
    hwnd: 'HWND',
    lpVerb: 'void *',
    lpFile: 'void *',
    lpParameters: 'void *',
    lpDirectory: 'void *',
    nShow: 'int',
    hInstApp: 'HINSTANCE',
    lpIDList: 'void *',
    lpClass: 'void *',
    hkeyClass: 'HKEY',
    dwHotKey: 'DWORD',
    hIcon: 'HANDLE',
    hProcess: 'HANDLE',
  },
  SAFEARRAY: {
    cDims: 'WORD',
    fFeatures: 'WORD',
    cbElements: 'ULONG',
    cLocks: 'ULONG',
    pvData: 'void *',
    rgsabound: 'ULONG[2]',
  },
  /** Both pointers are members of unions; every kind of value starts where the first does. */
  VARIANT: { vt: 'WORD', pvRecord: 'void *', pRecInfo: 'void *' },
};

export type StructName = keyof typeof LAYOUTS;
type Values<S extends StructName> = Partial<Record<keyof (typeof LAYOUTS)[S], number | bigint>>;

const structs = new Map<string, TypeObject>();

export function typeOf(name: string): TypeObject {
  if (name.endsWith('*')) return koffi.type('void *');
  const [, element, length] = /^(.+)\[(\d+)\]$/.exec(name) ?? [];
  if (element) return koffi.array(typeOf(element), Number(length));
  if (!(name in LAYOUTS)) return koffi.type(SCALAR_TYPES.get(name) ?? name);
  const members = Object.entries(LAYOUTS[name as StructName]);
  const struct =
    structs.get(name) ?? koffi.struct(Object.fromEntries(members.map(([member, type]) => [member, typeOf(type)])));
  structs.set(name, struct);
  return struct;
}

export const sizeOf = (name: StructName): number => koffi.sizeof(typeOf(name));
export const offsetOf = <S extends StructName>(name: S, member: keyof Values<S> & string): number =>
  koffi.offsetof(typeOf(name), member);

/** Members that are left out are zero. */
export function pack<S extends StructName>(name: S, values: Values<S> = {}): Buffer {
  const bytes = Buffer.alloc(sizeOf(name));
  const layout: Record<string, string> = LAYOUTS[name];
  for (const [member, value] of Object.entries(values))
    koffi.encode(bytes, koffi.offsetof(typeOf(name), member), typeOf(layout[member] ?? ''), value);
  return bytes;
}

export function unpack<T>(name: StructName, from: Buffer | bigint | number): T {
  return koffi.decode(typeof from === 'number' ? BigInt(from) : from, typeOf(name)) as T;
}

/** Splits `BOOL (HWND, RECT *)`. */
export function parseSignature(signature: string): { result: string; parameters: string[] } {
  const [, result = '', parameters = ''] = /^(.+?) ?\((.*)\)$/.exec(signature) ?? [];
  return { result, parameters: parameters === 'void' ? [] : parameters.split(', ') };
}

export function prototypeOf(signature: string): TypeObject {
  const { result, parameters } = parseSignature(signature);
  return koffi.proto(typeOf(result), parameters.map(typeOf));
}
