import type { z } from 'zod/v3';
import { zodToJsonSchema } from 'zod-to-json-schema';

/** The part of JSON Schema that the gateway reads. */
export interface JsonSchema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  [keyword: string]: unknown;
}

export type ObjectSchema = JsonSchema & { type: 'object'; properties: Record<string, JsonSchema> };

/** A self-contained schema: some clients resolve no `$ref`, and none needs `$schema`. */
export function toJsonSchema(schema: z.AnyZodObject): ObjectSchema {
  const converted = zodToJsonSchema(schema, { $refStrategy: 'none' }) as ObjectSchema;
  delete converted.$schema;
  return converted;
}
