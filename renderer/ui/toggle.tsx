import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import styles from './toggle.module.css';

/** Give either children, as the visible label, or an `aria-label`. */
type ToggleProps<Base> = Omit<Base, 'className' | 'children'> & { readonly children?: ReactNode };

export function Checkbox({
  round,
  children,
  ...props
}: ToggleProps<Aria.CheckboxFieldProps> & { readonly round?: boolean }): ReactNode {
  return (
    <Aria.CheckboxField {...props} className={styles.field}>
      <Aria.CheckboxButton className={styles.toggle}>
        <span className={clsx(styles.box, round && styles.round)}>
          <Check size={11} strokeWidth={3.5} />
        </span>
        {children}
      </Aria.CheckboxButton>
    </Aria.CheckboxField>
  );
}

export function Switch({ children, ...props }: ToggleProps<Aria.SwitchFieldProps>): ReactNode {
  return (
    <Aria.SwitchField {...props} className={styles.field}>
      <Aria.SwitchButton className={styles.toggle}>
        <span className={styles.track} />
        {children}
      </Aria.SwitchButton>
    </Aria.SwitchField>
  );
}
