import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from '../support/gateway';

test('the OpenAPI document is valid, and has every tool and byte route', async ({ gateway }) => {
  const document = await (await gateway.fetch('/api/openapi.json')).json();
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  const tools = (await gateway.mcp.listTools()).tools.map(({ name }) => `/tools/${name}`);
  expect(Object.keys(document.paths)).toEqual(
    expect.arrayContaining([...tools, '/files/{workspaceId}/{path}', '/uploads']),
  );
});
