import { t } from 'i18next';
import type { JsonSchema, ObjectSchema } from '../../kernel/json-schema';

/** What the form's fields hold: a string argument as it is, and any other as JSON. */
export type FormValues = Readonly<Record<string, string>>;

export function valuesOf(input: object): FormValues {
  return Object.fromEntries(
    Object.entries(input).map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]),
  );
}

function parse(name: string, text: string, { type }: JsonSchema): unknown {
  if (type === 'string') return text;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(t('tools.badJson', { name }), { cause: error });
  }
}

/** An empty field is left out, unless it is a required string, which may well be empty. */
export function argumentsOf(values: FormValues, { properties, required }: ObjectSchema): object {
  return Object.fromEntries(
    Object.entries(properties)
      .filter(([name, { type }]) => values[name] || (type === 'string' && required?.includes(name)))
      .map(([name, field]) => [name, parse(name, values[name] ?? '', field)]),
  );
}
