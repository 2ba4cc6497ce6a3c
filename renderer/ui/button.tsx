import { clsx } from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import * as Aria from 'react-aria-components';
import styles from './button.module.css';

interface Look {
  readonly variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  readonly size?: 'small' | 'regular' | 'large';
  readonly icon?: LucideIcon;
  readonly className?: string;
  readonly children?: ReactNode;
}

type ButtonProps = Omit<Aria.ButtonProps, keyof Look> & Look & { readonly ref?: Ref<HTMLButtonElement> };

function classesOf({ variant = 'plain', size = 'regular', className }: Look): string {
  return clsx(styles.button, styles[variant], styles[size], className);
}

export function Button({ variant, size, icon: Icon, className, children, ...props }: ButtonProps): ReactNode {
  return (
    <Aria.Button {...props} className={classesOf({ variant, size, className })}>
      {props.isPending ? <LoaderCircle size={14} className={styles.spinner} /> : Icon && <Icon size={14} />}
      {children}
    </Aria.Button>
  );
}

/** A button that shows only its icon. `label` is its name and its tooltip. */
export function IconButton({
  label,
  className,
  ...props
}: Omit<ButtonProps, 'children'> & { readonly icon: LucideIcon; readonly label: string }): ReactNode {
  return (
    <Button
      variant="quiet"
      {...props}
      aria-label={label}
      className={clsx(styles.square, className)}
      render={(attributes) => <button {...attributes} title={label} />}
    />
  );
}

/** A link that looks like a button. `href` is a route, or a web address that opens in the browser. */
export function LinkButton({ href, icon: Icon, children, ...look }: Look & { readonly href: string }): ReactNode {
  return (
    <Aria.Link href={href} target={href.startsWith('/') ? undefined : '_blank'} className={classesOf(look)}>
      {Icon && <Icon size={14} />}
      {children}
    </Aria.Link>
  );
}
