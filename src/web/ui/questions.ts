import { create } from 'zustand';

export interface Question<Choice extends string = string> {
  readonly title: string;
  readonly body: string;
  /** The last is the default, which Enter picks, so it must lose nothing. */
  readonly choices: readonly { readonly value: Choice; readonly label: string; readonly danger?: boolean }[];
  readonly checkbox?: string;
}

export interface Answer<Choice extends string = string> {
  /** Missing if the dialog was dismissed. */
  readonly choice?: Choice;
  readonly checked: boolean;
}

export interface OpenQuestion extends Question {
  readonly id: number;
  readonly answer: (answer: Answer) => void;
}

export const useQuestions = create<readonly OpenQuestion[]>(() => []);
let lastId = 0;

export function ask<const Choice extends string>(question: Question<Choice>): Promise<Answer<Choice>> {
  return new Promise((resolve) => {
    const open: OpenQuestion = {
      ...question,
      id: ++lastId,
      answer(answer) {
        useQuestions.setState((all) => all.filter((other) => other !== open), true);
        resolve(answer as Answer<Choice>);
      },
    };
    useQuestions.setState((all) => [...all, open], true);
  });
}
