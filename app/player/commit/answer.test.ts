import { describe, expect, test } from 'vitest';
import { answerIn, objectionIn } from './answer.ts';

/** A text that starts with ! is red. */
const said = (...texts) =>
  texts.map((text, row) => ({
    text: text.replace(/^!/, ''),
    box: { x: 0, y: 60 * row, width: 300, height: 14 },
    isRed: text.startsWith('!'),
    inDialog: false,
  }));
const own = (more = {}) => ({ typed: [], step: 'Press the "File claim" button', expected: '', ...more });

describe('a commit whose check is not met, or that has none', () => {
  const kindOf = (texts, more) => answerIn(said(...texts), own(more))?.kind;

  test.each([
    'Customer Nobody does not exist',
    'The order was not saved',
    'Menge ist ungültig',
    'Saving failed',
    'Invalid date: nothing saved',
    'Duplicate: already posted',
  ])('is rejected by %j', (text) => {
    expect(answerIn(said(text), own())).toEqual({ kind: 'rejection', text });
  });

  test.each([
    [['Error: the connection timed out'], 'doubt'],
    [['Internal server error'], 'doubt'],
    [['Claim 7 recorded. Signature missing.'], 'doubt'],
    [['!Kausi on suljettu'], 'doubt'],
    [['Haluatko jatkaa?'], 'question'],
    [['Saving...'], 'busy'],
    [['Tallennetaan...'], 'busy'],
    [['Saved with 0 errors'], undefined],
    [['Order 88120'], undefined],
    [['Claim saved. Print it?'], undefined],
    [['Claims', 'Open', 'Rejected', 'Need help?', 'Signature required', 'Totals'], undefined],
    [['Claims', 'Open', 'Paid', 'Totals', 'Due', '!The claim could not be filed'], 'rejection'],
  ])('takes %j for %s', (texts, kind) => {
    expect(kindOf(texts)).toBe(kind);
  });

  const form = (isEmptied) => ({
    text: 'Policy 55120 Claimant Date of loss Sum',
    labels: ['Claimant', 'Sum'],
    isEmptied,
  });

  test.each([
    ['Sum is required', 'rejection', 'rejection'],
    ['Unknown claimant Vos', 'rejection', 'rejection'],
    ['Sum must not exceed 5000', 'rejection', 'rejection'],
    ['The period is closed, so the claim was not saved', 'rejection', 'rejection'],
    ['Account 4711 is locked. Nothing was saved.', 'rejection', 'rejection'],
    ['Date of loss is missing', 'rejection', 'doubt'],
    ['Error 4012: policy 55120 has lapsed', 'rejection', 'doubt'],
    ['!Quota exceeded', 'rejection', 'doubt'],
    ['Countersignature required', 'doubt', 'doubt'],
    ['Taken on. Date of loss is missing.', 'doubt', 'doubt'],
    ['Handed to the assessor, date of loss missing', 'doubt', 'doubt'],
    ['Date of loss missing in case 90417', 'doubt', 'doubt'],
    ['Case 90417 is open. It could not be posted.', 'doubt', 'doubt'],
    ['Sum must be approved by a manager', 'doubt', 'doubt'],
    ['Error: the receipt could not be printed', 'doubt', 'doubt'],
    ['The attachment was not saved', 'doubt', 'doubt'],
  ])('takes %j for %s while the form stands, and for %s once it is emptied', (text, ...kinds) => {
    const kindWith = (isEmptied) => answerIn(said(text), own({ typed: ['Vos'] }), form(isEmptied)).kind;
    expect([false, true].map(kindWith)).toEqual(kinds);
  });

  test('quotes a bare heading with what came with it', () => {
    expect(answerIn(said('Error', 'Plant 12 is closed'), own()).text).toBe('Error Plant 12 is closed');
  });

  test('does not take the flow’s own words for the program’s', () => {
    expect(kindOf(['Trial and Error Ltd'], { typed: ['Trial and Error Ltd'] })).toBeUndefined();
    expect(kindOf(['Claim 7 rejected'], { step: 'Press the "Reject" button' })).toBeUndefined();
    expect(kindOf(['Antrag abgelehnt'], { step: 'Press the "Ablehnen" button' })).toBeUndefined();
    expect(kindOf(['Claim 7 could not be rejected'], { step: 'Press the "Reject" button' })).toBe('rejection');
  });
});

describe('a commit whose check finds its words in the first message', () => {
  const kindOf = (expected, ...texts) => {
    const messages = said(...texts);
    return objectionIn(messages, [messages[0].box], own({ expected }))?.kind;
  };

  test.each([
    ['filed', ['Claim 7 filed'], undefined],
    ['filed', ['Claim 7 filed. Print a copy?'], undefined],
    ['filed', ['Claim 7 filed', 'Name is required'], undefined],
    ['deleted', ['!Claim deleted'], undefined],
    ['filed. Signature required', ['Claim 7 filed. Signature required'], undefined],
    ['filed', ['The claim could not be filed'], 'rejection'],
    ['filed', ['Claim 7 is already filed'], 'doubt'],
    ['filed', ['A date is required before it can be filed'], 'doubt'],
    ['filed', ['Claim filed. Error while sending the mail'], 'doubt'],
    ['filed', ['Claim 7 filed', 'The ledger could not be updated'], 'doubt'],
    ['filed', ['Should it be filed twice?'], 'question'],
    ['this claim now?', ['File this claim now?'], undefined],
    ['File this claim now?', ['It is a duplicate. File this claim now?'], 'doubt'],
    ['kirjattu', ['!Lasku on jo kirjattu'], 'doubt'],
  ])('%j in %j: %s', (expected, texts, kind) => {
    expect(kindOf(expected, ...texts)).toBe(kind);
  });

  test('finds the message by its words where the check gives no place, as in a workflow', () => {
    expect(objectionIn(said('Claim 7 is already filed'), [], own({ expected: 'filed' }))?.kind).toBe('doubt');
    expect(objectionIn(said('Claim 7 filed'), [], own({ expected: 'filed' }))).toBeUndefined();
  });
});
