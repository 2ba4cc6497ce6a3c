export type WindowName = 'main' | 'popover' | 'review' | 'capture';

/** What only the surrounding shell can do: Electron in the app, and plain Node behind a browser. */
export interface Platform {
  /** False in a browser, where the screens ask for a typed path and open pages in place. */
  readonly native: boolean;
  /** Shows a window, at a route of the UI if one is given. */
  showWindow(name: WindowName, route?: string): void;
  hideWindow(name: WindowName): void;
  /** Gives nothing when the user cancels. */
  choosePath(kind: 'file' | 'folder'): Promise<string | undefined>;
  /** Shows a file or folder in Finder. */
  reveal(path: string): Promise<void>;
  /** The count beside the tray icon, and the cards due for the Dock badge. */
  showCounts(counts: { readonly tray: number; readonly cards: number }): void;
  notify(notice: { readonly title: string; readonly body: string; readonly route: string }): void;
}
