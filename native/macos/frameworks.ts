import koffi from 'koffi';

/** A Core Foundation object. One from a function with Create or Copy in its name must be released. */
export type Ref = bigint;
export interface MacPoint {
  readonly x: number;
  readonly y: number;
}
type Argument = Ref | number | boolean | string | Buffer | MacPoint | null;

koffi.struct('CGPoint', { x: 'double', y: 'double' });

function framework(name: string) {
  const library = () => koffi.load(`/System/Library/Frameworks/${name}.framework/${name}`);
  return {
    /** Bound on its first call, so that this file loads on any system. */
    func<Result = void>(declaration: string) {
      let call: ((...args: Argument[]) => Result) | undefined;
      return (...args: Argument[]) =>
        (call ??= library().func(declaration) as (...args: Argument[]) => Result)(...args);
    },
    constant: (symbol: string) => () => koffi.decode(library().symbol(symbol), 'void *') as Ref,
  };
}

const [foundation, services, carbon] = [
  framework('CoreFoundation'),
  framework('ApplicationServices'),
  framework('Carbon'),
];

export const cf = {
  true: foundation.constant('kCFBooleanTrue'),
  false: foundation.constant('kCFBooleanFalse'),
  defaultMode: foundation.constant('kCFRunLoopDefaultMode'),
  release: foundation.func('void CFRelease(void *)'),
  count: foundation.func<number>('long CFArrayGetCount(void *)'),
  at: foundation.func<Ref>('void *CFArrayGetValueAtIndex(void *, long)'),
  get: foundation.func<Ref | null>('void *CFDictionaryGetValue(void *, void *)'),
  bytes: foundation.func<Ref>('void *CFDataGetBytePtr(void *)'),
  isTrue: foundation.func<boolean>('bool CFBooleanGetValue(void *)'),
  readNumber: foundation.func<boolean>('bool CFNumberGetValue(void *, long, void *)'),
  readText: foundation.func<boolean>('bool CFStringGetCString(void *, void *, long, uint32_t)'),
  createSource: foundation.func<Ref>('void *CFMachPortCreateRunLoopSource(void *, void *, long)'),
  invalidatePort: foundation.func('void CFMachPortInvalidate(void *)'),
  runLoop: foundation.func<Ref>('void *CFRunLoopGetCurrent()'),
  addSource: foundation.func('void CFRunLoopAddSource(void *, void *, void *)'),
  runFor: foundation.func<number>('int32_t CFRunLoopRunInMode(void *, double, bool)'),
  createText: foundation.func<Ref>('void *CFStringCreateWithCString(void *, const char *, uint32_t)'),
};

export const cg = {
  copyWindows: services.func<Ref | null>('void *CGWindowListCopyWindowInfo(uint32_t, uint32_t)'),
  copySession: services.func<Ref | null>('void *CGSessionCopyCurrentDictionary()'),
  createEvent: services.func<Ref | null>('void *CGEventCreate(void *)'),
  createKeyEvent: services.func<Ref | null>('void *CGEventCreateKeyboardEvent(void *, uint16_t, bool)'),
  createMouseEvent: services.func<Ref | null>('void *CGEventCreateMouseEvent(void *, uint32_t, CGPoint, uint32_t)'),
  createWheelEvent: services.func<Ref | null>(
    'void *CGEventCreateScrollWheelEvent2(void *, uint32_t, uint32_t, int32_t, int32_t, int32_t)',
  ),
  createTap: services.func<Ref | null>(
    'void *CGEventTapCreate(uint32_t, uint32_t, uint32_t, uint64_t, void *, void *)',
  ),
  enableTap: services.func('void CGEventTapEnable(void *, bool)'),
  field: services.func<number>('int64_t CGEventGetIntegerValueField(void *, uint32_t)'),
  flagsOf: services.func<number>('uint64_t CGEventGetFlags(void *)'),
  readText: services.func('void CGEventKeyboardGetUnicodeString(void *, unsigned long, void *, void *)'),
  locationOf: services.func<MacPoint>('CGPoint CGEventGetLocation(void *)'),
  setField: services.func('void CGEventSetIntegerValueField(void *, uint32_t, int64_t)'),
  setFlags: services.func('void CGEventSetFlags(void *, uint64_t)'),
  setText: services.func('void CGEventKeyboardSetUnicodeString(void *, unsigned long, void *)'),
  post: services.func('void CGEventPost(uint32_t, void *)'),
  flagsNow: services.func<number>('uint64_t CGEventSourceFlagsState(int32_t)'),
  secondsSinceInput: services.func<number>('double CGEventSourceSecondsSinceLastEventType(int32_t, uint32_t)'),
  mayCapture: services.func<boolean>('bool CGPreflightScreenCaptureAccess()'),
  mayListen: services.func<boolean>('bool CGPreflightListenEventAccess()'),
  askToCapture: services.func<boolean>('bool CGRequestScreenCaptureAccess()'),
  askToListen: services.func<boolean>('bool CGRequestListenEventAccess()'),
  askToPost: services.func<boolean>('bool CGRequestPostEventAccess()'),
};

/** An address that an event tap can call for as long as the process lives. Giving null drops the event. */
export function tapCallback(body: (type: number, event: Ref) => Ref | null): bigint {
  const prototype = koffi.proto('void *', ['void *', 'uint32_t', 'void *', 'void *']);
  return koffi.register((_proxy: Ref, type: number, event: Ref) => body(type, event), koffi.pointer(prototype));
}

/** Those that give a number give 0 for success. */
export const ax = {
  isTrusted: services.func<boolean>('bool AXIsProcessTrusted()'),
  createSystem: services.func<Ref>('void *AXUIElementCreateSystemWide()'),
  createApp: services.func<Ref>('void *AXUIElementCreateApplication(int)'),
  createValue: services.func<Ref | null>('void *AXValueCreate(uint32_t, void *)'),
  readValue: services.func<boolean>('bool AXValueGetValue(void *, uint32_t, void *)'),
  copyAttribute: services.func<number>('int32_t AXUIElementCopyAttributeValue(void *, void *, void *)'),
  copyElementAt: services.func<number>('int32_t AXUIElementCopyElementAtPosition(void *, float, float, void *)'),
  setAttribute: services.func<number>('int32_t AXUIElementSetAttributeValue(void *, void *, void *)'),
  perform: services.func<number>('int32_t AXUIElementPerformAction(void *, void *)'),
  readPid: services.func<number>('int32_t AXUIElementGetPid(void *, void *)'),
  setTimeout: services.func<number>('int32_t AXUIElementSetMessagingTimeout(void *, float)'),
};

export const keyboard = {
  layoutData: carbon.constant('kTISPropertyUnicodeKeyLayoutData'),
  copyLayout: carbon.func<Ref | null>('void *TISCopyCurrentKeyboardLayoutInputSource()'),
  property: carbon.func<Ref | null>('void *TISGetInputSourceProperty(void *, void *)'),
  kind: carbon.func<number>('uint8_t LMGetKbdType()'),
  translate: carbon.func<number>(
    'int32_t UCKeyTranslate(void *, uint16_t, uint16_t, uint32_t, uint32_t, uint32_t, void *, unsigned long, void *, void *)',
  ),
};
