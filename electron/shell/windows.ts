import type { BrowserWindow, Rectangle } from 'electron';
import type { WindowName } from '#host/platform.ts';
import type { ElectronApi } from './electron.ts';
import { textMenu } from './menus.ts';
import { APP_ORIGIN } from './security.ts';
import { captureBounds, isPanel, popoverBounds, windowOptions } from './window-options.ts';

// Pressing the tray icon blurs the popover, which must still be showing when that press is reported.
const BLUR_GRACE_MS = 100;

interface Surroundings {
  /** The tray icon's place. */
  readonly anchor: () => Rectangle;
  readonly onDocumentsChange: (anyOpen: boolean) => void;
}

/** The four windows. Panels are hidden and kept, to open at once; the other two close, to give back their memory. */
export class Windows {
  readonly #open = new Map<WindowName, BrowserWindow>();

  constructor(
    private readonly electron: ElectronApi,
    private readonly surroundings: Surroundings,
  ) {}

  preload(name: WindowName): void {
    if (!this.#open.has(name)) this.#create(name);
  }

  show(name: WindowName, route?: string): void {
    const existing = this.#open.get(name);
    const window = existing ?? this.#create(name, route);
    if (existing && route !== undefined)
      existing.webContents.executeJavaScript(`location.hash = ${JSON.stringify(route)}`).catch(console.error);
    if (isPanel(name)) window.setBounds(this.#place(name, window));
    if (window.isMinimized()) window.restore();
    window.show();
  }

  hide(name: WindowName): void {
    const window = this.#open.get(name);
    if (isPanel(name)) window?.hide();
    else window?.close();
  }

  isShowing(name: WindowName): boolean {
    return this.#open.get(name)?.isVisible() ?? false;
  }

  toggle(name: WindowName): void {
    if (this.isShowing(name)) this.hide(name);
    else this.show(name);
  }

  /** The open window, other than a panel, that a click on the Dock icon should bring back. */
  frontDocument(): WindowName | undefined {
    return (['review', 'main'] as const).find((name) => this.#open.has(name));
  }

  #place(name: WindowName, window: BrowserWindow): Rectangle {
    const { screen } = this.electron;
    const icon = this.surroundings.anchor();
    const underIcon = name === 'popover' && icon.width > 0;
    const { workArea } = screen.getDisplayNearestPoint(underIcon ? icon : screen.getCursorScreenPoint());
    const size = window.getBounds();
    return name === 'popover' ? popoverBounds(size, icon, workArea) : captureBounds(size, workArea);
  }

  #create(name: WindowName, route: string = name === 'main' ? '/' : `/${name}`): BrowserWindow {
    const { BrowserWindow: Window, Menu, nativeTheme } = this.electron;
    const window = new Window(windowOptions(name, nativeTheme.shouldUseDarkColors));
    const announce = (): void => this.surroundings.onDocumentsChange(this.frontDocument() !== undefined);
    this.#open.set(name, window);
    announce();
    window.on('closed', () => {
      this.#open.delete(name);
      announce();
    });
    if (isPanel(name)) {
      window.on('blur', () => {
        setTimeout(() => window.isDestroyed() || window.isFocused() || window.hide(), BLUR_GRACE_MS);
      });
    }
    // Left alone, it would stay blank. The next request for it makes a new one.
    window.webContents.on('render-process-gone', () => setImmediate(() => window.isDestroyed() || window.destroy()));
    window.webContents.on('context-menu', (_event, clicked) => {
      const items = textMenu(clicked);
      if (items.length > 0) Menu.buildFromTemplate(items).popup({ window, frame: clicked.frame ?? undefined });
    });
    window.loadURL(`${APP_ORIGIN}/#${route}`).catch(console.error);
    return window;
  }
}
