import koffi from 'koffi';
import { RepriseError } from '../../../app/desktop/errors.ts';
import { parseSignature, prototypeOf, typeOf } from './types.ts';
import type { Argument } from './types.ts';

export const SIGNATURES = {
  user32: {
    AttachThreadInput: 'BOOL (DWORD, DWORD, BOOL)',
    BringWindowToTop: 'BOOL (HWND)',
    CallNextHookEx: 'LRESULT (HHOOK, int, WPARAM, LPARAM)',
    ClientToScreen: 'BOOL (HWND, POINT *)',
    CloseClipboard: 'BOOL (void)',
    CloseDesktop: 'BOOL (HDESK)',
    CreateWindowExW: 'HWND (DWORD, LPCWSTR, LPCWSTR, DWORD, int, int, int, int, HWND, HMENU, HINSTANCE, void *)',
    DestroyWindow: 'BOOL (HWND)',
    EmptyClipboard: 'BOOL (void)',
    EnumDisplayMonitors: 'BOOL (HDC, const RECT *, MONITORENUMPROC, LPARAM)',
    EnumWindows: 'BOOL (WNDENUMPROC, LPARAM)',
    FindWindowExW: 'HWND (HWND, HWND, LPCWSTR, LPCWSTR)',
    GetAncestor: 'HWND (HWND, UINT)',
    GetAsyncKeyState: 'SHORT (int)',
    GetClassNameW: 'int (HWND, WCHAR *, int)',
    GetClipboardData: 'HANDLE (UINT)',
    GetCursorPos: 'BOOL (POINT *)',
    GetDC: 'HDC (HWND)',
    GetForegroundWindow: 'HWND (void)',
    GetGUIThreadInfo: 'BOOL (DWORD, GUITHREADINFO *)',
    GetKeyState: 'SHORT (int)',
    GetKeyboardLayout: 'HKL (DWORD)',
    GetLastActivePopup: 'HWND (HWND)',
    GetLastInputInfo: 'BOOL (LASTINPUTINFO *)',
    GetSystemMetrics: 'int (int)',
    GetTitleBarInfo: 'BOOL (HWND, TITLEBARINFO *)',
    GetUserObjectInformationW: 'BOOL (HANDLE, int, void *, DWORD, DWORD *)',
    GetWindow: 'HWND (HWND, UINT)',
    GetWindowDisplayAffinity: 'BOOL (HWND, DWORD *)',
    GetWindowLongW: 'LONG (HWND, int)',
    GetWindowRect: 'BOOL (HWND, RECT *)',
    GetWindowTextW: 'int (HWND, WCHAR *, int)',
    GetWindowThreadProcessId: 'DWORD (HWND, DWORD *)',
    IsHungAppWindow: 'BOOL (HWND)',
    IsIconic: 'BOOL (HWND)',
    IsWindow: 'BOOL (HWND)',
    IsWindowEnabled: 'BOOL (HWND)',
    IsWindowVisible: 'BOOL (HWND)',
    IsZoomed: 'BOOL (HWND)',
    MapVirtualKeyExW: 'UINT (UINT, UINT, HKL)',
    MsgWaitForMultipleObjects: 'DWORD (DWORD, const HANDLE *, BOOL, DWORD, DWORD)',
    OpenClipboard: 'BOOL (HWND)',
    OpenInputDesktop: 'HDESK (DWORD, BOOL, DWORD)',
    PeekMessageW: 'BOOL (MSG *, HWND, UINT, UINT, UINT)',
    PostMessageW: 'BOOL (HWND, UINT, WPARAM, LPARAM)',
    PrintWindow: 'BOOL (HWND, HDC, UINT)',
    RegisterClipboardFormatW: 'UINT (LPCWSTR)',
    RegisterWindowMessageW: 'UINT (LPCWSTR)',
    ReleaseDC: 'int (HWND, HDC)',
    SendInput: 'UINT (UINT, INPUT *, int)',
    SetClipboardData: 'HANDLE (UINT, HANDLE)',
    SetCursorPos: 'BOOL (int, int)',
    SetForegroundWindow: 'BOOL (HWND)',
    SetThreadDpiAwarenessContext: 'DPI_AWARENESS_CONTEXT (DPI_AWARENESS_CONTEXT)',
    SetWindowPos: 'BOOL (HWND, HWND, int, int, int, int, UINT)',
    SetWindowsHookExW: 'HHOOK (int, HOOKPROC, HINSTANCE, DWORD)',
    ShowWindowAsync: 'BOOL (HWND, int)',
    ToUnicodeEx: 'int (UINT, UINT, const BYTE *, WCHAR *, int, UINT, HKL)',
    UnhookWindowsHookEx: 'BOOL (HHOOK)',
    VkKeyScanExW: 'SHORT (WORD, HKL)',
    WindowFromPoint: 'HWND (POINT)',
  },
  gdi32: {
    BitBlt: 'BOOL (HDC, int, int, int, int, HDC, int, int, DWORD)',
    CreateCompatibleDC: 'HDC (HDC)',
    CreateDIBSection: 'HBITMAP (HDC, const BITMAPINFO *, UINT, void **, HANDLE, DWORD)',
    DeleteDC: 'BOOL (HDC)',
    DeleteObject: 'BOOL (HGDIOBJ)',
    GdiFlush: 'BOOL (void)',
    SelectObject: 'HGDIOBJ (HDC, HGDIOBJ)',
  },
  kernel32: {
    AttachConsole: 'BOOL (DWORD)',
    CloseHandle: 'BOOL (HANDLE)',
    FreeConsole: 'BOOL (void)',
    GetACP: 'UINT (void)',
    GetCurrentThreadId: 'DWORD (void)',
    GetLastError: 'DWORD (void)',
    GetLocaleInfoEx: 'int (LPCWSTR, DWORD, WCHAR *, int)',
    GetModuleHandleW: 'HINSTANCE (LPCWSTR)',
    GetProcessId: 'DWORD (HANDLE)',
    GetTickCount: 'DWORD (void)',
    GlobalAlloc: 'HANDLE (UINT, SIZE_T)',
    GlobalLock: 'void * (HANDLE)',
    GlobalSize: 'SIZE_T (HANDLE)',
    GlobalUnlock: 'BOOL (HANDLE)',
    OpenProcess: 'HANDLE (DWORD, BOOL, DWORD)',
    QueryFullProcessImageNameW: 'BOOL (HANDLE, DWORD, WCHAR *, DWORD *)',
    SearchPathW: 'DWORD (LPCWSTR, LPCWSTR, LPCWSTR, DWORD, WCHAR *, WCHAR **)',
    SetConsoleOutputCP: 'BOOL (UINT)',
    SetThreadExecutionState: 'DWORD (DWORD)',
  },
  msvcrt: { memcpy: 'void * (void *, const void *, SIZE_T)' },
  advapi32: { RegGetValueW: 'LONG (HKEY, LPCWSTR, LPCWSTR, DWORD, DWORD *, void *, DWORD *)' },
  imm32: { ImmGetDefaultIMEWnd: 'HWND (HWND)' },
  dwmapi: { DwmGetWindowAttribute: 'HRESULT (HWND, DWORD, void *, DWORD)' },
  shcore: {
    GetDpiForMonitor: 'HRESULT (HMONITOR, MONITOR_DPI_TYPE, UINT *, UINT *)',
    SetProcessDpiAwareness: 'HRESULT (PROCESS_DPI_AWARENESS)',
  },
  shell32: { IsUserAnAdmin: 'BOOL (void)', ShellExecuteExW: 'BOOL (SHELLEXECUTEINFOW *)' },
  ole32: {
    CoCreateInstance: 'HRESULT (REFIID, IUnknown *, DWORD, REFIID, void **)',
    CoInitializeEx: 'HRESULT (void *, DWORD)',
  },
  combase: {
    RoGetActivationFactory: 'HRESULT (HSTRING, REFIID, void **)',
    WindowsCreateString: 'HRESULT (LPCWSTR, UINT, HSTRING *)',
    WindowsDeleteString: 'HRESULT (HSTRING)',
    WindowsGetStringRawBuffer: 'const WCHAR * (HSTRING, UINT *)',
  },
  oleaut32: {
    SysAllocString: 'BSTR (LPCWSTR)',
    SysFreeString: 'void (BSTR)',
    VariantClear: 'HRESULT (VARIANT *)',
  },
};

export const CALLBACKS = {
  WNDENUMPROC: 'BOOL (HWND, LPARAM)',
  MONITORENUMPROC: 'BOOL (HMONITOR, HDC, RECT *, LPARAM)',
  HOOKPROC: 'LRESULT (int, WPARAM, LPARAM)',
};

/** Wine's system calls read past their arguments, and koffi's stack ends right there. 64-bit Windows ignores extra arguments. */
const MIN_ARGUMENTS = 8;

type Call = (...args: Argument[]) => number;

/** Each function is bound on its first call, so the tables can be read on any system. */
function bind<Dll extends keyof typeof SIGNATURES>(dll: Dll): Record<keyof (typeof SIGNATURES)[Dll], Call> {
  const entries = Object.entries(SIGNATURES[dll]).map(([name, signature]) => {
    const { result, parameters } = parseSignature(signature);
    const padding = Array.from({ length: Math.max(0, MIN_ARGUMENTS - parameters.length) }, () => 0);
    const types = () => [...parameters, ...padding.map(() => 'LPARAM')].map(typeOf);
    let call: Call | undefined;
    return [
      name,
      (...args: Argument[]) =>
        (call ??= koffi.load(`${dll}.dll`).func(name, typeOf(result), types()) as Call)(...args, ...padding),
    ];
  });
  return Object.fromEntries(entries) as Record<keyof (typeof SIGNATURES)[Dll], Call>;
}

export const user32 = bind('user32');
export const gdi32 = bind('gdi32');
export const kernel32 = bind('kernel32');
export const msvcrt = bind('msvcrt');
export const advapi32 = bind('advapi32');
export const imm32 = bind('imm32');
export const dwmapi = bind('dwmapi');
export const shcore = bind('shcore');
export const shell32 = bind('shell32');
export const ole32 = bind('ole32');
export const combase = bind('combase');
export const oleaut32 = bind('oleaut32');

type GhostMap = (ghost: number) => number;
let ghostMap: GhostMap | undefined;

/** Undefined where user32 lacks it. It is in no header. */
export function hungWindowFromGhost(): GhostMap | undefined {
  try {
    return (ghostMap ??= koffi.load('user32.dll').func('intptr_t HungWindowFromGhostWindow(intptr_t)') as GhostMap);
  } catch {
    return undefined;
  }
}

// Binding is itself a call to Windows, which would overwrite the error that is being asked for.
if (process.platform === 'win32') kernel32.GetLastError();

/** An address that Windows can call for as long as the process lives. */
export function callback<A extends unknown[]>(kind: keyof typeof CALLBACKS, body: (...args: A) => number): bigint {
  return koffi.register(body, koffi.pointer(prototypeOf(CALLBACKS[kind])));
}

/** Call it straight after the function that failed. */
export function windowsError(what: string, advice = ''): RepriseError {
  return new RepriseError('SYSTEM', `Windows refused to ${what} (error ${kernel32.GetLastError()}). ${advice}`.trim());
}
