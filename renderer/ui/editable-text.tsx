import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import styles from './editable-text.module.css';

interface EditableTextProps {
  /** The name of the text box: "Task title". */
  readonly label: string;
  readonly value: string;
  /** Called with the trimmed text, and only if it changed. */
  readonly onSave: (value: string) => void;
  /** Shown when there is no text. Without one, the text cannot be emptied. */
  readonly placeholder?: string;
}

/** Text that is edited where it stands. Enter or leaving it saves, and Escape puts it back. */
export function EditableText({ label, value, onSave, placeholder }: EditableTextProps): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);

  function finish(input: HTMLInputElement): void {
    const text = input.value.trim();
    setEditing(false);
    if (text !== value && (text !== '' || placeholder !== undefined)) onSave(text);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    const input = event.currentTarget;
    if (event.key === 'Escape') input.value = value;
    flushSync(() => input.blur());
    button.current?.focus();
  }

  if (isEditing) {
    return (
      <input
        autoFocus
        aria-label={label}
        defaultValue={value}
        placeholder={placeholder}
        className={styles.input}
        onFocus={(event) => event.currentTarget.select()}
        onBlur={(event) => finish(event.currentTarget)}
        onKeyDown={onKeyDown}
      />
    );
  }
  return (
    <button ref={button} type="button" title="Edit" className={styles.text} onClick={() => setEditing(true)}>
      {value || <span className={styles.placeholder}>{placeholder}</span>}
    </button>
  );
}
