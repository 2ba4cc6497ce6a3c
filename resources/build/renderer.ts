import path from 'node:path';
import react from '@vitejs/plugin-react';
import { build } from 'vite';
import { dist, root } from './bundle.ts';
import { NOTICES_FILE } from './notices.ts';

/** Builds the UI into `dist/renderer`. */
export async function bundleRenderer(): Promise<void> {
  // Vite reads this to choose React's build, and a test runner sets it to "test".
  process.env.NODE_ENV = 'production';
  await build({
    configFile: false,
    root: path.join(root, 'renderer'),
    logLevel: 'warn',
    plugins: [react()],
    build: {
      outDir: path.join(dist, 'renderer'),
      emptyOutDir: true,
      license: { fileName: NOTICES_FILE },
      reportCompressedSize: false,
      chunkSizeWarningLimit: 1000,
    },
  });
}
