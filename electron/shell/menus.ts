import type { ContextMenuParams, MenuItemConstructorOptions as Item } from 'electron';
import type { Platform } from '#host/platform.ts';

type Show = Platform['showWindow'];

const SEPARATOR: Item = { type: 'separator' };

function windowItems(show: Show): Item[] {
  return [
    { label: 'Open Perch', click: () => show('main') },
    { label: 'Quick Capture', click: () => show('capture') },
    { label: 'Review Flashcards', click: () => show('review') },
  ];
}

function settingsItem(show: Show): Item {
  return { label: 'Settings…', accelerator: 'Command+,', click: () => show('main', '/settings') };
}

export function trayMenu(show: Show): Item[] {
  return [...windowItems(show), SEPARATOR, settingsItem(show), { role: 'quit' }];
}

export function applicationMenu(show: Show, isPackaged: boolean): Item[] {
  const forDevelopers: Item[] = isPackaged ? [] : [SEPARATOR, { role: 'reload' }, { role: 'toggleDevTools' }];
  return [
    {
      role: 'appMenu',
      submenu: [
        { role: 'about' },
        SEPARATOR,
        settingsItem(show),
        { label: 'Install into Apps…', click: () => show('main', '/install') },
        SEPARATOR,
        { role: 'services' },
        SEPARATOR,
        { role: 'hide' },
        { role: 'hideOthers' },
        { role: 'unhide' },
        SEPARATOR,
        { role: 'quit' },
      ],
    },
    { role: 'fileMenu', submenu: [...windowItems(show), SEPARATOR, { role: 'close' }] },
    // Copy, paste and undo work in a page only through this menu.
    { role: 'editMenu' },
    { role: 'viewMenu', submenu: [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }, ...forDevelopers] },
    { role: 'windowMenu' },
    { role: 'help', submenu: [{ label: 'Check for Problems', click: () => show('main', '/doctor') }] },
  ];
}

/** Electron has no menu of its own for a right click on text. */
export function textMenu({ isEditable, selectionText }: ContextMenuParams): Item[] {
  if (isEditable) return [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, SEPARATOR, { role: 'selectAll' }];
  return selectionText === '' ? [] : [{ role: 'copy' }];
}
