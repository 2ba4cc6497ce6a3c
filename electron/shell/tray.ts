import type { Tray } from 'electron';
import type { ElectronApi } from './electron.ts';
import { trayMenu } from './menus.ts';
import type { Windows } from './windows.ts';

/** Lets macOS remember where the user dragged the icon. */
const TRAY_ID = '6f1f0c52-8b0e-4a57-9d0b-3c7e5a41b2d9';

/** The file's name must end in `Template`, which makes macOS tint it. Its `@2x` twin is found beside it. */
export function createTray(electron: ElectronApi, icon: string, windows: Windows): Tray {
  const tray = new electron.Tray(icon, TRAY_ID);
  tray.setToolTip('Perch');
  // Or the second of two quick clicks is lost.
  tray.setIgnoreDoubleClickEvents(true);

  // A click is reported on release. After a slow one the popover has already hidden itself, and must not reopen.
  let wasShowing = false;
  tray.on('mouse-down', () => (wasShowing = windows.isShowing('popover')));
  tray.on('click', () => {
    if (wasShowing) windows.hide('popover');
    else windows.toggle('popover');
    wasShowing = false;
  });
  // Not `setContextMenu`, which would take the left click too.
  tray.on('right-click', () => tray.popUpContextMenu(electron.Menu.buildFromTemplate(trayMenu(windows))));
  return tray;
}
