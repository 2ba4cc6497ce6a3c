import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { Button, IconButton } from '#ui/button.tsx';
import { Keys } from '#ui/keys.tsx';

/** The keys as an Electron accelerator, or nothing for keys that typing needs. */
function acceleratorOf({ code, ctrlKey, altKey, shiftKey, metaKey }: KeyboardEvent): string | undefined {
  // By position, since Option turns a letter into another character.
  const key = /^(?:Key|Digit|Arrow|(?=Space|Enter|F\d))(\w+)$/.exec(code)?.[1];
  if (key === undefined || !(ctrlKey || altKey || metaKey)) return undefined;
  return [ctrlKey && 'Control', altKey && 'Alt', shiftKey && 'Shift', metaKey && 'Command', key]
    .filter(Boolean)
    .join('+');
}

interface ShortcutRecorderProps {
  /** Empty for none. */
  readonly value: string;
  readonly onChange: (value: string) => void;
}

export function ShortcutRecorder({ value, onChange }: ShortcutRecorderProps): ReactNode {
  const [isRecording, setRecording] = useState(false);

  function record(event: KeyboardEvent): void {
    if (!isRecording || event.key === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    const accelerator = acceleratorOf(event);
    if (accelerator !== undefined) onChange(accelerator);
    if (accelerator !== undefined || event.key === 'Escape') setRecording(false);
  }

  const shown = value ? <Keys keys={value} /> : 'Record shortcut';
  return (
    <>
      {value && <IconButton icon={X} label="Remove shortcut" onPress={() => onChange('')} />}
      <span onKeyDownCapture={record}>
        <Button
          aria-label={isRecording ? undefined : `Record shortcut, now ${value || 'none'}`}
          onPress={() => setRecording(!isRecording)}
          onBlur={() => setRecording(false)}
        >
          {isRecording ? 'Press the keys…' : shown}
        </Button>
      </span>
    </>
  );
}
