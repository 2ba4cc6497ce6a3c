import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import type { Option } from './select.tsx';
import styles from './tabs.module.css';

interface ChoiceProps<Value, Choice = Option<Value>> {
  readonly label: string;
  readonly options: readonly Choice[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** One choice among a few, all in view. */
export function SegmentedControl<Value extends string | number>(props: ChoiceProps<Value>): ReactNode {
  const { label, options, value, onChange } = props;
  return (
    <Aria.ToggleButtonGroup
      aria-label={label}
      selectedKeys={[value]}
      disallowEmptySelection
      className={styles.segments}
    >
      {options.map((option) => (
        <Aria.ToggleButton
          key={option.value}
          id={option.value}
          onPress={() => onChange(option.value)}
          className={styles.segment}
        >
          {option.label}
        </Aria.ToggleButton>
      ))}
    </Aria.ToggleButtonGroup>
  );
}

interface TabsProps<Value> extends ChoiceProps<Value, Option<Value> & { readonly content: ReactNode }> {
  /** Shown at the end of the row of tabs. */
  readonly actions?: ReactNode;
  /** Fills a window: the tabs become its toolbar, and hidden tabs keep their state. */
  readonly fill?: boolean;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactNode {
  const { label, options, value, onChange, actions, fill } = props;
  return (
    <Aria.Tabs
      selectedKey={value}
      onSelectionChange={(key) => onChange(options.find((option) => option.value === key)?.value ?? value)}
      className={clsx(styles.tabs, fill && styles.fill)}
    >
      <div className={styles.bar}>
        <Aria.TabList aria-label={label} className={styles.segments}>
          {options.map((option) => (
            <Aria.Tab key={option.value} id={option.value} className={styles.segment}>
              {option.label}
            </Aria.Tab>
          ))}
        </Aria.TabList>
        {actions}
      </div>
      {options.map((option) => (
        <Aria.TabPanel key={option.value} id={option.value} shouldForceMount={fill} className={styles.panel}>
          {option.content}
        </Aria.TabPanel>
      ))}
    </Aria.Tabs>
  );
}
