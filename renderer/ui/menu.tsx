import { clsx } from 'clsx';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { IconButton } from './button.tsx';
import styles from './menu.module.css';

interface MenuProps {
  /** The name of the default "…" button. */
  readonly label?: string;
  /** A button to use in its place. */
  readonly trigger?: ReactNode;
  readonly children: ReactNode;
}

export function Menu({ label = 'More', trigger, children }: MenuProps): ReactNode {
  return (
    <Aria.MenuTrigger>
      {trigger ?? <IconButton icon={Ellipsis} label={label} />}
      <Aria.Popover placement="bottom end" offset={4} className={styles.popover}>
        <Aria.Menu className={styles.menu}>{children}</Aria.Menu>
      </Aria.Popover>
    </Aria.MenuTrigger>
  );
}

interface MenuItemProps extends Pick<Aria.MenuItemProps, 'onAction' | 'href' | 'isDisabled'> {
  readonly icon?: LucideIcon;
  readonly danger?: boolean;
  readonly children: string;
}

export function MenuItem({ icon: Icon, danger, children, ...props }: MenuItemProps): ReactNode {
  return (
    <Aria.MenuItem {...props} textValue={children} className={clsx(styles.item, danger && styles.danger)}>
      {Icon && <Icon size={14} />}
      <span className={styles.text}>{children}</span>
    </Aria.MenuItem>
  );
}

export function MenuSeparator(): ReactNode {
  return <Aria.Separator className={styles.separator} />;
}

interface PopoverProps {
  readonly label: string;
  readonly trigger: ReactNode;
  readonly children: Aria.DialogProps['children'];
}

/** A small panel under a button. Its content may be a function of `{ close }`. */
export function Popover({ label, trigger, children }: PopoverProps): ReactNode {
  return (
    <Aria.DialogTrigger>
      {trigger}
      <Aria.Popover offset={4} className={styles.popover}>
        <Aria.Dialog aria-label={label} className={styles.panel}>
          {children}
        </Aria.Dialog>
      </Aria.Popover>
    </Aria.DialogTrigger>
  );
}
