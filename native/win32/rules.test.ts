import { expect, test } from 'vitest';
import { commandLineOf } from './command-line.ts';
import { afterDeadKey, deadKeySpellings } from './dead-keys.ts';
import { absoluteCoordinate } from './desktop-metrics.ts';
import { obstacleOf } from './obstacles.ts';
import { nodeOf } from './tree-node.ts';

test('every pixel of a desktop with a negative origin is reached exactly', () => {
  const [origin, length] = [-2560, 8320];
  const pixels = Array.from({ length }, (_, index) => origin + index);
  expect(
    pixels.map((pixel) => origin + Math.floor((absoluteCoordinate(pixel, origin, length) * length) / 65_536)),
  ).toEqual(pixels);
});

test.each([
  ['´', 'e', 'é'],
  ['´', 'é', 'é'],
  ['^', ' ', '^'],
  ['^', 'x', '^x'],
  ['^', '^x', '^x'],
  ["'", 's', "'s"],
  ["'", 'c', 'ç'],
  ['"', 'U', 'Ü'],
])('the dead key %s and then "%s" type %s', (dead, text, typed) => {
  expect(afterDeadKey(dead, text)).toBe(typed);
});

test('an accented letter is spelt with its dead key', () => {
  expect(deadKeySpellings('Ê')).toEqual([['^', 'E']]);
  expect(deadKeySpellings('Ł')).toEqual([]);
});

const AT_WORK = { inputDesktop: 'Default', foregroundProgram: 'excel', inRemoteSession: false, hasPointer: true };
const target = { window: { title: 'Ledger' }, aboveUs: false, hiddenFromCapture: false };

test.each([
  [{ target }, undefined],
  [{ target, inRemoteSession: true }, undefined],
  [{ inputDesktop: undefined }, 'locked'],
  [{ foregroundProgram: 'LockApp' }, 'locked'],
  [{ inRemoteSession: true, hasPointer: false }, 'minimized-session'],
  [{ target: { ...target, aboveUs: true } }, 'elevated'],
  [{ target: { ...target, hiddenFromCapture: true } }, 'capture-blocked'],
])('%j is the obstacle %s', (facts, kind) => {
  expect(obstacleOf({ ...AT_WORK, ...facts })?.kind).toBe(kind);
});

test("UI Automation's properties become a node, without a password's value", () => {
  const node = (properties) => nodeOf((name) => properties[name]);
  const edit = {
    ControlType: 50004,
    IsValuePatternAvailable: true,
    ValueValue: 'secret',
    BoundingRectangle: [-10, 5, 80, 20],
  };
  expect(node(edit)).toMatchObject({
    role: 'edit',
    value: 'secret',
    visible: true,
    box: { x: -10, y: 5, width: 80, height: 20 },
  });
  expect(node({ ...edit, IsPassword: true }).value).toBeUndefined();
  expect(node({ ControlType: 50002, IsTogglePatternAvailable: true, ToggleToggleState: 1 })).toMatchObject({
    role: 'check box',
    checked: true,
    visible: false,
  });
  expect(node({ ControlType: 50002, IsTogglePatternAvailable: true, ToggleToggleState: 2 })).toMatchObject({
    checked: undefined,
    mixed: true,
  });
  expect(node({ ControlType: 50032, ClassName: '#32770' }).role).toBe('dialog');
});

test('arguments stay text, and a script gets none that cmd would run', () => {
  expect(commandLineOf(['a&b', '', 'C:\\My files\\', 'say \\"hi"'])).toBe(
    'a&b "" "C:\\My files\\\\" "say \\\\\\"hi\\""',
  );
  expect(commandLineOf(['Acme Tools'], { mayBeScript: true })).toBe('"Acme Tools"');
  expect(() => commandLineOf(['Smith & Sons'], { mayBeScript: true })).toThrow('"&"');
});
