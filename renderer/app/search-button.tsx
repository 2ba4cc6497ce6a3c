import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { goTo } from '#features/palette/command.ts';
import { Palette } from '#features/palette/palette.tsx';
import { Keys, useShortcut } from '#ui/keys.tsx';
import { screens } from './screens.ts';
import styles from './window.module.css';

const screenCommands = screens.map((screen) => ({ ...screen, id: screen.path, run: goTo(screen.path) }));

/** Opens the palette. Its code comes with the window, so that no key typed after the shortcut is lost. */
export function SearchButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useShortcut('Mod+k', () => setOpen(true));
  return (
    <>
      <button type="button" className={styles.search} onClick={() => setOpen(true)}>
        <Search size={16} />
        Search
        <Keys keys="Mod+k" />
      </button>
      {isOpen && <Palette screens={screenCommands} onClose={() => setOpen(false)} />}
    </>
  );
}
