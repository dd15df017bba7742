import { clientOptions, faultOf, MAX_REPLY_TOKENS } from './provider.ts';
import type { ProviderReply, ProviderRequest } from './provider.ts';

const ENDINGS: Readonly<Record<string, ProviderReply['ending']>> = {
  end_turn: 'whole',
  max_tokens: 'cut-off',
  model_context_window_exceeded: 'cut-off',
  refusal: 'refused',
  schema_enforcement_failed: 'malformed',
};

export async function askAnthropic(request: ProviderRequest): Promise<ProviderReply> {
  const { settings, key, instructions, text, pngs, schema, signal } = request;
  const sdk = await import('@anthropic-ai/sdk');
  // With no key given, the SDK would look for credentials that were meant for other programs.
  const client = new sdk.Anthropic({ ...clientOptions(request), apiKey: key ?? 'none', authToken: null });
  const images = pngs.map(
    (data) => ({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } }) as const,
  );
  try {
    const { content, stop_reason, usage } = await client.messages.create(
      {
        model: settings.name,
        max_tokens: MAX_REPLY_TOKENS,
        system: instructions,
        messages: [{ role: 'user', content: [...images, { type: 'text', text }] }],
        output_config: { format: { type: 'json_schema', schema } },
      },
      { signal },
    );
    return {
      ending: ENDINGS[stop_reason ?? ''] ?? 'malformed',
      text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
      tokens: usage && usage.input_tokens + usage.output_tokens,
    };
  } catch (error) {
    throw faultOf(error, sdk, request);
  }
}
