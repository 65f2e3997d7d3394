import { afterAll, beforeAll } from 'vitest';
import { Sandbox } from '../../../src/scripts/harness/sandbox';
import { languageEdits } from '../../support/language-edits';
import { projectTest } from '../../support/language-projects';
import { languageQuestions } from '../../support/language-questions';

const shared = {};
beforeAll(async () => {
  shared.sandbox = await Sandbox.create();
  shared.files = shared.sandbox.files;
  shared.gateway = await shared.sandbox.start({ settings: { deny: ['secret.*'] } });
});
afterAll(() => shared.sandbox.dispose());

const test = projectTest(shared);
languageQuestions(test);
languageEdits(test, shared);
