import { clsx } from 'clsx';
import { Check, ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { Button } from './button.tsx';
import fieldStyles from './field.module.css';
import { FieldParts, type Labelled } from './field.tsx';
import styles from './menu.module.css';

export interface Option<Value> {
  readonly value: Value;
  readonly label: string;
}

interface SelectProps<Value> extends Labelled {
  readonly options: readonly Option<Value>[];
  readonly value: Value | undefined;
  readonly onChange: (value: Value) => void;
  readonly placeholder?: string;
  readonly isDisabled?: boolean;
}

export function Select<Value extends string | number>(props: SelectProps<Value>): ReactNode {
  const { options, value, onChange, placeholder, isDisabled, className } = props;
  return (
    <Aria.Select
      value={value ?? null}
      onChange={(key) => {
        const chosen = options.find((option) => option.value === key);
        if (chosen) onChange(chosen.value);
      }}
      placeholder={placeholder}
      isDisabled={isDisabled}
      className={clsx(fieldStyles.field, className)}
    >
      <FieldParts {...props}>
        <Button className={styles.select}>
          <Aria.SelectValue className={styles.text}>
            {({ selectedText, defaultChildren }) => selectedText || defaultChildren}
          </Aria.SelectValue>
          <ChevronsUpDown size={13} />
        </Button>
      </FieldParts>
      <Aria.Popover offset={4} className={styles.popover}>
        <Aria.ListBox className={styles.menu}>
          {options.map((option) => (
            <Aria.ListBoxItem key={option.value} id={option.value} textValue={option.label} className={styles.item}>
              <span className={styles.text}>{option.label}</span>
              {option.value === value && <Check size={14} />}
            </Aria.ListBoxItem>
          ))}
        </Aria.ListBox>
      </Aria.Popover>
    </Aria.Select>
  );
}
