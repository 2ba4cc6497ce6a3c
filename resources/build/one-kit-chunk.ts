import type { Plugin } from 'esbuild';

// With all that they import, these are what every server loads at its start.
const KIT = ['./electron/cli/serving.ts', '#kit/tool/paging.ts', '#kit/transfer.ts'];
const NAMESPACE = 'on-demand';

/**
 * esbuild makes a chunk for each combination of lazy modules that share a file, which would scatter the kit over
 * twenty chunks, each slow to load. Having every lazy module of ours import the whole kit keeps it together.
 */
export const oneKitChunk: Plugin = {
  name: 'one-kit-chunk',
  setup(bundler) {
    bundler.onResolve({ filter: /\.ts$/ }, async ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const resolved = await bundler.resolve(path, { kind: 'import-statement', resolveDir });
      return { path: resolved.path, errors: resolved.errors, namespace: NAMESPACE };
    });
    bundler.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({
      contents: [...KIT.map((module) => `import '${module}';`), `export * from ${JSON.stringify(path)};`].join('\n'),
      resolveDir: bundler.initialOptions.absWorkingDir,
    }));
  },
};
