import type { GlobalShortcut } from 'electron';

/** The one system-wide shortcut. */
export class Shortcut {
  #keys = '';
  #failed = false;

  constructor(
    private readonly registry: GlobalShortcut,
    private readonly onPress: () => void,
  ) {}

  get failed(): boolean {
    return this.#failed;
  }

  /** Empty keys mean no shortcut. Tells whether they differ from the last. */
  bind(keys: string): boolean {
    if (keys === this.#keys) return false;
    this.#keys = keys;
    this.registry.unregisterAll();
    try {
      this.#failed = keys !== '' && !this.registry.register(keys, this.onPress);
    } catch {
      // Electron throws on text that names no keys.
      this.#failed = true;
    }
    return true;
  }
}
