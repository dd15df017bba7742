import { clientOptions, faultOf, MAX_REPLY_TOKENS } from './provider.ts';
import type { ProviderReply, ProviderRequest } from './provider.ts';

const ENDINGS: Readonly<Record<string, ProviderReply['ending']>> = { length: 'cut-off', content_filter: 'refused' };

/** A smaller count comes from a cache or from a server that does not count, as no context is this short. */
const SHORTEST_CONTEXT = 512;
/** A word, a number and a run of signs each take a token or more, but for the odd sign that joins a word. */
const TOKENS_A_PIECE = 0.75;

/** Ollama cuts a question down to its context length and says nothing of it. */
function wasShortened({ instructions, text }: ProviderRequest, tokensRead = 0): boolean {
  const pieces = `${instructions} ${text}`.match(/\p{L}+|\p{N}+|[^\p{L}\p{N}\s]+/gu)?.length ?? 0;
  return tokensRead >= SHORTEST_CONTEXT && tokensRead < TOKENS_A_PIECE * pieces;
}

/** Chat completions, which local servers speak too. */
export async function askOpenAi(request: ProviderRequest): Promise<ProviderReply> {
  const { settings, key, instructions, text, pngs, schema, signal } = request;
  const sdk = await import('openai');
  const client = new sdk.OpenAI({
    ...clientOptions(request),
    apiKey: key ?? 'none',
    organization: null,
    project: null,
  });
  const images = pngs.map(
    (png) => ({ type: 'image_url', image_url: { url: `data:image/png;base64,${png}` } }) as const,
  );
  try {
    const { choices, usage } = await client.chat.completions.create(
      {
        model: settings.name,
        max_completion_tokens: MAX_REPLY_TOKENS,
        messages: [
          { role: 'system', content: instructions },
          { role: 'user', content: images.length > 0 ? [...images, { type: 'text', text }] : text },
        ],
        response_format: { type: 'json_schema', json_schema: { name: 'plan', strict: true, schema } },
      },
      { signal },
    );
    const [choice] = choices;
    const tokens = usage?.total_tokens;
    if (wasShortened(request, usage?.prompt_tokens)) return { ending: 'shortened', text: '', tokens };
    if (choice?.message.refusal) return { ending: 'refused', text: choice.message.refusal, tokens };
    return { ending: ENDINGS[choice?.finish_reason ?? ''] ?? 'whole', text: choice?.message.content ?? '', tokens };
  } catch (error) {
    throw faultOf(error, sdk, request);
  }
}
