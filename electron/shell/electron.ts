import type electron from 'electron';

/** Only `main.ts` imports Electron itself. The rest is handed it, so that tests can hand it a stand-in. */
export type ElectronApi = typeof electron;
