import { z } from 'zod/v3';
import { GatewayError } from '../ports/errors';
import type { Declaration } from './define';
import { toJsonSchema, type JsonSchema, type ObjectSchema } from './json-schema';

const workspaceId = z.string().optional().describe('If several are open');
const MAX_ISSUES_SHOWN = 5;

const schemas = new WeakMap<Declaration, { parser: z.AnyZodObject; json: ObjectSchema }>();

function schemasOf(declaration: Declaration): { parser: z.AnyZodObject; json: ObjectSchema } {
  let known = schemas.get(declaration);
  if (!known) {
    const { input, routeBy } = declaration;
    const placedById = routeBy !== undefined && input[routeBy]?.isOptional() === false;
    const parser = z.object(placedById || 'workspaceId' in input ? input : { ...input, workspaceId });
    known = { parser, json: toJsonSchema(parser) };
    schemas.set(declaration, known);
  }
  return known;
}

export function inputSchemaOf(declaration: Declaration): ObjectSchema {
  return schemasOf(declaration).json;
}

/** Parses a call's arguments, refusing unknown ones at any depth. Paths are left as `PathRequest`s. */
export function parseInput(declaration: Declaration, given: unknown): Record<string, unknown> {
  const { parser, json } = schemasOf(declaration);
  const sent = given ?? {};
  if (!isRecord(sent)) throw new GatewayError('INVALID_INPUT', 'The arguments must be a JSON object.');
  refuseUnknown(sent, json, '');
  // Models that must fill every field send null for the ones that they mean to leave out.
  const parsed = parser.safeParse(Object.fromEntries(Object.entries(sent).filter(([, value]) => value !== null)));
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, MAX_ISSUES_SHOWN).map(({ path, message }) => {
    const name = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
    return `${name.slice(1)}: ${message}`;
  });
  throw new GatewayError('INVALID_INPUT', `${issues.join('; ')}. Correct the arguments and call again.`);
}

// zod's own .strict() is not deep, and does not say which names would have been right.
function refuseUnknown(value: unknown, { properties, items }: JsonSchema, at: string): void {
  if (Array.isArray(value) && items?.properties) {
    value.forEach((item, index) => refuseUnknown(item, items, `${at}[${index}]`));
  }
  if (!isRecord(value) || !properties) return;
  for (const [key, inner] of Object.entries(value)) {
    const name = at ? `${at}.${key}` : key;
    const schema = Object.hasOwn(properties, key) ? properties[key] : undefined;
    if (!schema) {
      throw new GatewayError(
        'INVALID_INPUT',
        `Unknown argument ${name}. Accepted: ${Object.keys(properties).join(', ')}.`,
      );
    }
    refuseUnknown(inner, schema, name);
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
