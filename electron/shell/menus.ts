import type { ContextMenuParams, MenuItemConstructorOptions as Item } from 'electron';
import type { WindowName } from '#host/platform.ts';

interface Windows {
  show(name: WindowName, route?: string): void;
}

const SEPARATOR: Item = { type: 'separator' };

function windowItems(windows: Windows): Item[] {
  return [
    { label: 'Open Perch', click: () => windows.show('main') },
    { label: 'Quick Capture', click: () => windows.show('capture') },
    { label: 'Review Flashcards', click: () => windows.show('review') },
  ];
}

function settingsItem(windows: Windows): Item {
  return { label: 'Settings…', accelerator: 'Command+,', click: () => windows.show('main', '/settings') };
}

export function trayMenu(windows: Windows): Item[] {
  return [...windowItems(windows), SEPARATOR, settingsItem(windows), { role: 'quit' }];
}

export function applicationMenu(windows: Windows, isPackaged: boolean): Item[] {
  const forDevelopers: Item[] = isPackaged ? [] : [SEPARATOR, { role: 'reload' }, { role: 'toggleDevTools' }];
  return [
    {
      role: 'appMenu',
      submenu: [
        { role: 'about' },
        SEPARATOR,
        settingsItem(windows),
        { label: 'Install into Apps…', click: () => windows.show('main', '/install') },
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
    { role: 'fileMenu', submenu: [...windowItems(windows), SEPARATOR, { role: 'close' }] },
    // Copy, paste and undo work in a page only through this menu.
    { role: 'editMenu' },
    { role: 'viewMenu', submenu: [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }, ...forDevelopers] },
    { role: 'windowMenu' },
    { role: 'help', submenu: [{ label: 'Check for Problems', click: () => windows.show('main', '/doctor') }] },
  ];
}

/** Electron has no menu of its own for a right click on text. */
export function textMenu({ isEditable, selectionText }: ContextMenuParams): Item[] {
  if (isEditable) return [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, SEPARATOR, { role: 'selectAll' }];
  return selectionText === '' ? [] : [{ role: 'copy' }];
}
