import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './toggle.module.css';

/** Give either children, as the visible label, or an `aria-label`. */
interface ToggleProps {
  readonly isSelected: boolean;
  readonly onChange: (isSelected: boolean) => void;
  readonly isDisabled?: boolean;
  readonly 'aria-label'?: string;
  readonly children?: ReactNode;
}

// A plain input, since long lists have one in each row and the browser's own does all that is needed.
function Toggle({ isSelected, onChange, isDisabled, children, ...aria }: ToggleProps & { role?: 'switch' }): ReactNode {
  return (
    <label className={styles.toggle}>
      <input
        {...aria}
        type="checkbox"
        checked={isSelected}
        disabled={isDisabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      {children}
    </label>
  );
}

export function Checkbox({ round, children, ...props }: ToggleProps & { readonly round?: boolean }): ReactNode {
  return (
    <Toggle {...props}>
      <span className={clsx(styles.box, round && styles.round)}>
        {props.isSelected && <Check size={11} strokeWidth={3.5} />}
      </span>
      {children}
    </Toggle>
  );
}

export function Switch({ children, ...props }: ToggleProps): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/role-has-required-aria-props -- the input's own state stands for aria-checked
    <Toggle {...props} role="switch">
      <span className={styles.track} />
      {children}
    </Toggle>
  );
}
