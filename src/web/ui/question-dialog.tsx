import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { Modal } from './modal';
import type { OpenQuestion } from './questions';

export function QuestionDialog({ question }: { readonly question: OpenQuestion }): ReactNode {
  const { title, body, choices, checkbox, answer } = question;
  const [checked, setChecked] = useState(false);
  const dismiss = (): void => answer({ checked });
  return (
    <Modal title={title} description={body} onClose={dismiss}>
      {checkbox && (
        <label className="check">
          <input type="checkbox" checked={checked} onChange={(event) => setChecked(event.target.checked)} />
          {checkbox}
        </label>
      )}
      <div className="buttons">
        <button className="button" onClick={dismiss} autoFocus={choices.at(-1)?.danger}>
          {t('cancel')}
        </button>
        {choices.map(({ value, label, danger }, index) => {
          const isDefault = index === choices.length - 1 && !danger;
          return (
            <button
              key={value}
              className={`button ${danger ? 'danger' : isDefault ? 'primary' : ''}`}
              autoFocus={isDefault}
              onClick={() => answer({ choice: value, checked })}
            >
              {label}
            </button>
          );
        })}
      </div>
    </Modal>
  );
}
