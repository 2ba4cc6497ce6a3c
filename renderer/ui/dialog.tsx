import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { Button } from './button.tsx';
import styles from './dialog.module.css';
import { Form } from './field.tsx';
import { Notice } from './notice.tsx';

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly width?: number;
  readonly role?: 'dialog' | 'alertdialog';
  /** The buttons at the foot. */
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

/** Open for as long as it is rendered. Escape closes it; a click outside does not, so typing is never lost. */
export function Dialog({ title, onClose, width = 440, role, actions, children }: DialogProps): ReactNode {
  return (
    <Aria.ModalOverlay isOpen onOpenChange={onClose} className={styles.backdrop}>
      <Aria.Modal className={styles.modal} style={{ width }}>
        <Aria.Dialog role={role} className={styles.dialog}>
          <Aria.Heading slot="title" className={styles.title}>
            {title}
          </Aria.Heading>
          {children}
          {actions && <div className={styles.actions}>{actions}</div>}
        </Aria.Dialog>
      </Aria.Modal>
    </Aria.ModalOverlay>
  );
}

interface FormDialogProps extends Omit<DialogProps, 'actions' | 'role'> {
  /** The label of the submit button. */
  readonly action: string;
  readonly onSubmit: () => void;
  readonly isPending?: boolean;
  readonly error?: Error | null;
}

/** A dialog of fields, with Cancel and a submit button. Give the first field `autoFocus`. */
export function FormDialog({ action, onSubmit, isPending, error, children, ...dialog }: FormDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <Form onSubmit={onSubmit}>
        {children}
        {error && <Notice tone="danger">{error.message}</Notice>}
        <div className={styles.actions}>
          <Button onPress={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" isPending={isPending}>
            {action}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
