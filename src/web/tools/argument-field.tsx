import type { ChangeEvent, ReactNode } from 'react';
import type { JsonSchema } from '../../kernel/json-schema';
import { knownWorkspaces } from '../gateway/queries';

interface Props {
  readonly name: string;
  readonly schema: JsonSchema;
  readonly required: boolean;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

function choicesOf(name: string, { type, enum: values }: JsonSchema): string[] | undefined {
  if (/workspaceId$/i.test(name)) return knownWorkspaces().map(({ id }) => id);
  return type === 'boolean' ? ['true', 'false'] : values?.map(String);
}

export function ArgumentField({ name, schema, required, value, onChange }: Props): ReactNode {
  const choices = choicesOf(name, schema);
  const usual = schema.default === undefined ? '' : JSON.stringify(schema.default).replace(/^"|"$/g, '');
  const control = {
    className: 'input',
    value,
    'aria-label': name,
    'aria-required': required,
    onChange: (event: ChangeEvent<{ value: string }>) => onChange(event.target.value),
  };
  return (
    <label className="argument">
      <code>
        {name}
        {required && <span className="bad"> *</span>}
      </code>
      {choices ? (
        <select {...control}>
          <option value="">{usual && `(${usual})`}</option>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : schema.type === 'integer' || schema.type === 'number' ? (
        <input {...control} type="number" step="any" placeholder={usual} />
      ) : (
        <textarea {...control} rows={1} spellCheck={false} placeholder={schema.type === 'string' ? usual : 'JSON'} />
      )}
    </label>
  );
}
