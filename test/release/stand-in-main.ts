import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import * as nodeModule from 'node:module';
import { homedir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { extractAll } from '@electron/asar';
import { standInElectron } from '../support/electron.ts';

// Does for the stand-in app what Electron's executable does: runs the archive's main file. It then sends the
// requests in its argument, a JSON list of `[route, input]`, prints what a user would have seen, and quits.

const [exe = '', requests = '[]'] = process.argv.slice(2);
const contents = path.resolve(exe, '../..');
const name = path.basename(exe);
const unpacked = mkdtempSync(path.join(homedir(), 'archive-'));
extractAll(path.join(contents, 'Resources/app.asar'), unpacked);

const { electron, mac, post } = standInElectron({ exe, userData: path.join(homedir(), 'user-data') });
Object.assign(globalThis, { electron });
Object.assign(process, {
  resourcesPath: path.join(contents, 'Resources'),
  helperExecPath: path.join(contents, `Frameworks/${name} Helper.app/Contents/MacOS/${name} Helper`),
});
(nodeModule as any).registerHooks({
  resolve: (specifier: string, context: object, next: any) =>
    specifier === 'electron'
      ? { url: 'data:text/javascript,export default globalThis.electron', shortCircuit: true }
      : next(specifier, context),
});

const { main } = JSON.parse(readFileSync(path.join(unpacked, 'package.json'), 'utf8'));
await import(pathToFileURL(path.join(unpacked, main)).href);
while (!mac.windows.has('main') && mac.errors.length === 0) await sleep(10);
if (mac.errors.length > 0) throw new Error(mac.errors.join('\n'));

const answers = [];
for (const [route, input] of JSON.parse(requests)) answers.push(await (await post(route, input)).json());
const page = await (await mac.windows.get('main')!.loaded!).text();
const { icon } = mac.tray!;
console.log(
  JSON.stringify({ answers, page, hasTrayImages: [icon, icon.replace('.png', '@2x.png')].every(existsSync) }),
);
electron.app.quit();
