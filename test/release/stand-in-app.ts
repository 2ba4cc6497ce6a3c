import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { shellWord } from '#host/clients/launcher.ts';
import { node24 } from './node24.ts';

/** What electron-builder looks for in the framework: a marker, the format's version, the count, then the fuses. */
const FUSE_WIRE = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\u0001\u000810110001';

/** Perch and its libraries tell Electron from Node by its version, and find the helper again by its path. */
const AS_HELPER = 'data:text/javascript,process.versions.electron="45";process.execPath=process.env.HELPER';

/** Writes an `Electron.app` with Electron's layout, whose executables are shell scripts that run Node 24. */
export function writeStandInApp(folder: string) {
  function write(file: string, content: string) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), content, { mode: 0o755 });
  }

  function writeBundle(bundle: string, name: string, script: string) {
    const keys = { CFBundleExecutable: name, CFBundleName: name, NSCameraUsageDescription: 'From Electron' };
    const entries = Object.entries(keys).map(([key, value]) => `<key>${key}</key><string>${value}</string>`);
    write(`${bundle}/Contents/Info.plist`, `<plist version="1.0"><dict>${entries.join('')}</dict></plist>`);
    write(`${bundle}/Contents/MacOS/${name}`, `#!/bin/sh\n${script}\n`);
  }

  const node = shellWord(node24());
  const mainProcess = shellWord(path.join(import.meta.dirname, 'stand-in-main.ts'));
  writeBundle('Electron.app', 'Electron', `exec ${node} ${mainProcess} "$0" "$@"`);
  for (const kind of ['', ' (GPU)', ' (Plugin)', ' (Renderer)']) {
    const name = `Electron Helper${kind}`;
    const asNode = `[ "$ELECTRON_RUN_AS_NODE" = 1 ] && HELPER="$0" exec ${node} --import '${AS_HELPER}' "$@"`;
    writeBundle(`Electron.app/Contents/Frameworks/${name}.app`, name, asNode);
  }
  write('Electron.app/Contents/Frameworks/Electron Framework.framework/Electron Framework', FUSE_WIRE);
  mkdirSync(path.join(folder, 'Electron.app/Contents/Resources'));
}
