import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useShortcut } from '#ui/keys.tsx';
import { dailyScreens, type Screen, setupScreens } from './screens.ts';
import { SearchButton } from './search-button.tsx';
import styles from './window.module.css';

export function Sidebar(): ReactNode {
  return (
    <nav aria-label="Screens" className={styles.sidebar}>
      <SearchButton />
      <ul>
        {dailyScreens.map((screen, index) => (
          <ScreenLink key={screen.path} screen={screen} keys={`Mod+${index + 1}`} />
        ))}
      </ul>
      <ul className={styles.setup}>
        {setupScreens.map((screen) => (
          <ScreenLink key={screen.path} screen={screen} keys={screen.path === '/settings' ? 'Mod+,' : ''} />
        ))}
      </ul>
    </nav>
  );
}

function ScreenLink({ screen, keys }: { readonly screen: Screen; readonly keys: string }): ReactNode {
  const { title, path, icon: Icon, color = 'var(--icon)' } = screen;
  const [location, navigate] = useLocation();
  useShortcut(keys, () => navigate(path));
  return (
    <li>
      <Link href={path} draggable={false} className={styles.link} aria-current={location.startsWith(path) && 'page'}>
        <Icon size={16} color={color} />
        {title}
      </Link>
    </li>
  );
}
