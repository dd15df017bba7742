import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { installedFile } from '../../app/desktop/installation.ts';

/** The SDK's own client, connected to the built `reprise mcp`. */
export async function connect(desktop, flags = []) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [installedFile('dist/cli.js'), 'mcp', ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: desktop.env }), {
    timeout: 120_000,
  });
  async function call(name, args, options = {}) {
    const { structuredContent, content } = await client.callTool({ name, arguments: args }, undefined, {
      timeout: 180_000,
      ...options,
    });
    // As some clients do, it passes on only the structured part when there is one.
    return structuredContent ?? { ...JSON.parse(content[0].text), image: content.find(({ type }) => type === 'image') };
  }
  return { client, call };
}
