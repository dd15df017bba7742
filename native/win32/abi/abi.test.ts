import koffi from 'koffi';
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { CONTROL_TYPES, FIRST_CONTROL_TYPE, GUIDS, INTERFACES, PATTERNS, PROPERTIES, UIA } from './automation.ts';
import { BASE_INTERFACES, guid, signatureOfMethod } from './com.ts';
import { VK, WIN32 } from './constants.ts';
import { CALLBACKS, SIGNATURES } from './functions.ts';
import { LAYOUTS, offsetOf, SCALAR_TYPES, sizeOf, typeOf } from './types.ts';
import * as winrt from './winrt.ts';

const COMPILER = 'x86_64-w64-mingw32-gcc';
const HEADERS = [
  'windows.h',
  'dwmapi.h',
  'shlobj.h',
  'shellscalingapi.h',
  'string.h',
  'stddef.h',
  'uiautomation.h',
  'roapi.h',
  'winstring.h',
];
const WINRT_HEADERS = ['asyncinfo.h', 'windows.graphics.imaging.h', 'windows.security.cryptography.h'];
/** The Wine suite names newer headers than Debian 12's, which declare none of UI Automation's interfaces. */
const newerHeaders = process.env.MINGW_HEADERS ? ['-I', process.env.MINGW_HEADERS] : [];

function compile(body, options = ['-fsyntax-only']) {
  const input = [
    '#define _WIN32_WINNT 0x0A00',
    '#define NTDDI_VERSION 0x0A000006',
    ...[...HEADERS, ...(process.env.MINGW_HEADERS ? WINRT_HEADERS : [])].map((name) => `#include <${name}>`),
    body,
  ].join('\n');
  return spawnSync(COMPILER, [...newerHeaders, ...options, '-x', 'c', '-'], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });
}

/** The claims that the compiler finds false. */
function refuted(claims) {
  const { stderr, error } = compile(claims.map((claim) => `_Static_assert(${claim}, "${claim}");`).join('\n'));
  if (error) throw error;
  return stderr.split('\n').filter((line) => line.includes('error:'));
}

const pointerTo = (signature) => signature.replace('(', '(*)(');
const sameType = (a, b) => `__builtin_types_compatible_p(${a}, ${b})`;
const values = (table, prefix = '', suffix = '') =>
  Object.entries(table).map(([name, value]) => `(int)(INT_PTR)${prefix}${name}${suffix} == ${value}`);
const AUTOMATION_TYPES = ['PROPERTYID', 'PATTERNID', 'UIA_HWND'];
const ENUMS = {
  TreeScope: 'enum TreeScope',
  BitmapPixelFormat: '__x_ABI_CWindows_CGraphics_CImaging_CBitmapPixelFormat',
};
const widths = (names) => names.map((name) => `sizeof(${name}) == ${koffi.sizeof(typeOf(name))}`);

describe.runIf(process.platform === 'linux')('against the mingw-w64 headers', () => {
  test('a false claim is caught', () => {
    expect(refuted(['sizeof(INPUT) == 28', 'sizeof(INPUT) == 40'])).toHaveLength(1);
  });

  test('constants, types, structs and functions agree', () => {
    const scalars = [...SCALAR_TYPES.keys()].filter((name) => !AUTOMATION_TYPES.includes(name) && !ENUMS[name]);
    const signs = ['SHORT', 'WORD', 'LONG', 'BOOL', 'HRESULT', 'UINT', 'DWORD', 'ULONG'].map(
      (name) => `((${name})-1 < 0) == ${Number(SCALAR_TYPES.get(name).startsWith('int'))}`,
    );
    const structs = Object.entries(LAYOUTS).flatMap(([name, members]) => [
      `sizeof(${name}) == ${sizeOf(name)}`,
      ...Object.entries(members).flatMap(([member, type]) => [
        `offsetof(${name}, ${member}) == ${offsetOf(name, member)}`,
        `sizeof(((${name} *)0)->${member}) == ${koffi.sizeof(typeOf(type))}`,
      ]),
    ]);
    const unions = [
      'offsetof(INPUT, ki) == offsetof(INPUT, mi)',
      ...['lVal', 'boolVal', 'bstrVal', 'parray'].map(
        (member) => `offsetof(VARIANT, ${member}) == offsetof(VARIANT, pvRecord)`,
      ),
    ];
    const functions = Object.values(SIGNATURES).flatMap((dll) =>
      Object.entries(dll).map(([name, signature]) => sameType(`__typeof__(&${name})`, pointerTo(signature))),
    );
    const callbacks = Object.entries(CALLBACKS).map(([name, signature]) => sameType(name, pointerTo(signature)));
    const ids = [...values(PROPERTIES, 'UIA_', 'PropertyId'), ...values(PATTERNS, 'UIA_', 'PatternId')];
    expect(
      refuted([
        ...values(WIN32),
        ...values(VK, 'VK_'),
        ...widths(scalars),
        ...signs,
        ...structs,
        ...unions,
        ...functions,
        ...callbacks,
        ...ids,
      ]),
    ).toEqual([]);
  });

  describe.runIf(process.env.MINGW_HEADERS)('UI Automation and WinRT', () => {
    test('vtables, signatures and constants agree', () => {
      const methods = Object.entries({ ...BASE_INTERFACES, ...INTERFACES }).flatMap(([owner, table]) =>
        Object.entries(table).flatMap(([name, [index, parameters]]) => [
          `offsetof(${owner}Vtbl, ${name}) == ${8 * index}`,
          sameType(
            `__typeof__(((${owner}Vtbl *)0)->${name})`,
            pointerTo(signatureOfMethod(owner, name, parameters.replace('TreeScope', ENUMS.TreeScope))),
          ),
        ]),
      );
      const controlTypes = CONTROL_TYPES.map(
        (name, index) => `UIA_${name}ControlTypeId == ${FIRST_CONTROL_TYPE + index}`,
      );
      const enums = Object.entries(ENUMS).map(([name, type]) => `sizeof(${type}) == ${koffi.sizeof(typeOf(name))}`);
      expect(refuted([...methods, ...controlTypes, ...values(UIA), ...widths(AUTOMATION_TYPES), ...enums])).toEqual([]);
    });

    // The headers have neither Windows.Media.Ocr nor ISoftwareBitmapStatics.
    test('the WinRT that the headers have agrees', () => {
      const { IAsyncInfo, ICryptographicBufferStatics } = winrt.INTERFACES;
      const buffers = '__x_ABI_CWindows_CSecurity_CCryptography_CICryptographicBufferStatics';
      expect(
        refuted([
          ...values(winrt.WINRT),
          `offsetof(IAsyncInfoVtbl, get_Status) == ${8 * IAsyncInfo.get_Status[0]}`,
          `offsetof(${buffers}Vtbl, CreateFromByteArray) == ${8 * ICryptographicBufferStatics.CreateFromByteArray[0]}`,
        ]),
      ).toEqual([]);
    });

    test('GUIDs agree', () => {
      const { stdout } = compile('', ['-E', '-DINITGUID']);
      for (const [name, text] of Object.entries(GUIDS)) {
        const fields = new RegExp(`\\b${name} = \\{([^;]+);`).exec(stdout)[1].match(/0x\w+/g).map(Number);
        const bytes = guid(text);
        expect(
          [bytes.readUInt32LE(0), bytes.readUInt16LE(4), bytes.readUInt16LE(6), ...bytes.subarray(8)],
          name,
        ).toEqual(fields);
      }
    });
  });
});
