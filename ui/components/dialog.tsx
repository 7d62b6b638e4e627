import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useCommonText } from '../lib/common-text.ts';
import { IconButton } from './controls.tsx';
import { showError } from './toast.tsx';

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  const text = useCommonText();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className="stack" aria-label={title} onClose={onClose}>
      <header className="row">
        <h2 className="grow">{title}</h2>
        <IconButton icon={X} label={text.close} onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}

interface ConfirmProps {
  title: string;
  action: string;
  onConfirm: () => Promise<void>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({ title, action, onConfirm, onClose, children }: ConfirmProps): ReactNode {
  const text = useCommonText();
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="soft">{children}</p>
      <form method="dialog" className="row dialog-actions">
        <button className="button">{text.cancel}</button>
        <button className="button danger" onClick={() => void onConfirm().catch(showError)}>
          {action}
        </button>
      </form>
    </Dialog>
  );
}
