import { type ReactNode, useState } from 'react';
import type { VariableState } from '#host/variables.ts';
import { Button } from './button.tsx';
import { Form, TextField } from './field.tsx';
import { Select } from './select.tsx';
import styles from './setting.module.css';
import { Switch } from './toggle.tsx';

interface SettingGroupProps {
  readonly title: string;
  readonly children: ReactNode;
}

/** A titled box of `Setting` rows, as in System Settings. */
export function SettingGroup({ title, children }: SettingGroupProps): ReactNode {
  return (
    <section aria-label={title}>
      <h2 className={styles.heading}>{title}</h2>
      <div className={styles.group}>{children}</div>
    </section>
  );
}

interface SettingProps {
  readonly label: ReactNode;
  readonly description?: ReactNode;
  /** The controls, which need names of their own. */
  readonly children?: ReactNode;
  /** Shown under the row at full width: a notice, a progress bar. */
  readonly below?: ReactNode;
}

export function Setting({ label, description, children, below }: SettingProps): ReactNode {
  return (
    <div className={styles.setting}>
      <div className={styles.words}>
        {label}
        {description && <div className={styles.description}>{description}</div>}
      </div>
      {children && <div className={styles.controls}>{children}</div>}
      {below && <div className={styles.below}>{below}</div>}
    </div>
  );
}

interface VariableProps {
  readonly variable: VariableState;
  /** An empty value brings back the default. */
  readonly onSave: (value: string) => void;
}

/** A setting that the environment may also give. */
export function VariableSetting({ variable, onSave }: VariableProps): ReactNode {
  const { name, label, hint, locked } = variable;
  return (
    <Setting label={label} description={locked ? `Set by ${name} in the environment.` : hint}>
      <VariableControl variable={variable} onSave={onSave} />
    </Setting>
  );
}

function VariableControl({ variable, onSave }: VariableProps): ReactNode {
  const { label, value, fallback, choices, locked } = variable;
  const chosen = value || fallback;
  if (!choices) return <VariableField variable={variable} onSave={onSave} />;
  if (choices.includes('true')) {
    return (
      <Switch
        aria-label={label}
        isDisabled={locked}
        isSelected={chosen === 'true'}
        onChange={(on) => onSave(`${on}`)}
      />
    );
  }
  const options = choices.map((choice) => ({ value: choice, label: choice }));
  return <Select label={label} hideLabel isDisabled={locked} options={options} value={chosen} onChange={onSave} />;
}

/** Saves on Enter or on leaving. A secret is never shown again, so only its button can remove it. */
function VariableField({ variable, onSave }: VariableProps): ReactNode {
  const { label, value, fallback, secret, isSet, locked } = variable;
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  // A draft stays on screen until the saved value moves, so the old one never flashes back.
  const text = draft?.over === value ? draft.text : value;
  if (draft && draft.over !== value) setDraft(undefined);

  function save(): void {
    if (text.trim() !== value) onSave(text);
    if (secret) setDraft(undefined);
  }

  return (
    <Form className={styles.variable} onSubmit={save}>
      <TextField
        label={label}
        hideLabel
        type={secret ? 'password' : 'text'}
        autoComplete="off"
        spellCheck="false"
        placeholder={secret && isSet ? 'Saved. Type to replace' : (fallback ?? 'Not set')}
        isDisabled={locked}
        value={text}
        onChange={(typed) => setDraft({ text: typed, over: value })}
        onBlur={save}
      />
      {secret && isSet && !locked && (
        <Button aria-label={`Remove ${label}`} onPress={() => onSave('')}>
          Remove
        </Button>
      )}
    </Form>
  );
}
