import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const STOPS = {
  anthropic: { whole: 'end_turn', 'cut-off': 'max_tokens', refused: 'refusal' },
  openai: { whole: 'stop', 'cut-off': 'length', refused: 'stop' },
};

function bodyOf(provider, { answer, text = JSON.stringify(answer), ending = 'whole', tokensRead }) {
  const stop = STOPS[provider][ending];
  if (provider === 'anthropic') {
    const usage = { input_tokens: 900, output_tokens: 100 };
    return { type: 'message', role: 'assistant', content: [{ type: 'text', text }], stop_reason: stop, usage };
  }
  const message = ending === 'refused' ? { content: null, refusal: 'No.' } : { content: text };
  return {
    choices: [{ message: { role: 'assistant', ...message }, finish_reason: stop }],
    usage: { total_tokens: 1000, prompt_tokens: tokensRead },
  };
}

function questionIn({ messages }) {
  const { content } = messages.at(-1);
  const parts = typeof content === 'string' ? [{ text: content }] : content;
  const { text } = parts.at(-1);
  const pngs = parts.slice(0, -1).map((part) => part.source?.data ?? part.image_url.url.split(',')[1]);
  const elements = () => JSON.parse(text).elements;
  /** The number of the element with these words, counting those that have them from 0. */
  const numberOf = (words, nth = 0) => elements().filter((element) => element[2] === words)[nth][0];
  return { text, pngs, elements, numberOf };
}

/**
 * Speaks both protocols on loopback. It is no model: each request takes the next entry of `script`, which is
 * `{answer}`, `{text, ending}`, `{status, headers, code}`, `{raw}` or `{hang}`, or a function that gives one.
 */
export async function scriptedServer() {
  const [script, requests] = [[], []];
  const server = createServer(async (request, response) => {
    const provider = { '/v1/messages': 'anthropic', '/v1/chat/completions': 'openai' }[request.url];
    const body = await json(request);
    const question = questionIn(body);
    requests.push({ ...question, body, headers: request.headers });
    let turn = (provider && script.shift()) ?? { status: 404 };
    try {
      if (typeof turn === 'function') turn = turn(question);
    } catch (error) {
      turn = { status: 400, message: `${error.message} in ${question.text}` };
    }
    if (turn.hang) return;
    const { status = 200, headers, code, message = 'Scripted fault', raw } = turn;
    response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1', ...headers });
    const error = { type: 'error', error: { type: code, code, message } };
    response.end(raw ?? JSON.stringify(status === 200 ? bodyOf(provider, turn) : error));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    script,
    requests,
    settingsFor: (provider) => ({
      provider,
      name: 'scripted',
      address: provider === 'openai' ? `${origin}/v1` : origin,
    }),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export const planned = (action, element = null, text = null, point = null) => ({ action, element, point, text });
export const plan = (...steps) => ({ answer: { reason: 'Scripted.', steps, done: true } });
export const repairing = (more) => ({
  answer: { reason: 'Scripted.', clickFirst: [], element: null, point: null, ...more },
});
