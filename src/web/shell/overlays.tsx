import type { ReactNode } from 'react';
import { SettingsDialog } from '../settings/settings-dialog';
import { useFolderRequest } from '../transfers/destination';
import { DropHint } from '../transfers/drop-hint';
import { FolderDialog } from '../transfers/folder-dialog';
import { TransferDialog } from '../transfers/transfer-dialog';
import { useTransfers } from '../transfers/transfers';
import { QuestionDialog } from '../ui/question-dialog';
import { useQuestions } from '../ui/questions';
import { ToastList } from '../ui/toast-list';
import { usePanels } from './panels';

/** All that floats above the page. */
export function Overlays(): ReactNode {
  const [question] = useQuestions();
  const transfers = useTransfers();
  const { answer } = useFolderRequest();
  const settings = usePanels((panels) => panels.settings);
  return (
    <>
      <DropHint />
      <div className="corner">
        <ToastList />
        {transfers.map((transfer) => (
          <TransferDialog key={transfer.id} transfer={transfer} />
        ))}
      </div>
      {settings && <SettingsDialog />}
      {answer && <FolderDialog answer={answer} />}
      {question && <QuestionDialog key={question.id} question={question} />}
    </>
  );
}
