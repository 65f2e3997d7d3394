import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { JsonSchema } from '../../kernel/json-schema';

function typeOf({ type, enum: values, items, anyOf }: JsonSchema): string {
  if (values) return values.join(' | ');
  if (anyOf) return anyOf.map(typeOf).join(' | ');
  return items ? `${typeOf(items)}[]` : [type ?? 'any'].flat().join(' | ');
}

export function SchemaList({
  schema,
  marksRequired,
}: {
  readonly schema: JsonSchema;
  readonly marksRequired?: boolean;
}): ReactNode {
  return (
    <ul className="schema">
      {Object.entries(schema.properties ?? {}).map(([name, field]) => {
        const nested = field.items ?? field;
        return (
          <li key={name}>
            <div className="row">
              <code>{name}</code>
              <span className="schema-type">
                {typeOf(field)}
                {field.default !== undefined && ` = ${JSON.stringify(field.default)}`}
              </span>
              {marksRequired && schema.required?.includes(name) && <span className="tag">{t('tools.required')}</span>}
            </div>
            {field.description && <p className="muted">{field.description}</p>}
            {nested.properties && <SchemaList schema={nested} marksRequired={marksRequired} />}
          </li>
        );
      })}
    </ul>
  );
}
