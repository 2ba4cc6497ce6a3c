import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { chromium } from 'playwright';

const NAMES_ON_PATH = ['chromium', 'google-chrome', 'google-chrome-stable', 'chromium-browser'];

const UNWANTED_FEATURES = [
  // Parts of the browser's own window, which cost each new context half a second of CPU.
  'InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton',
  // This list replaces Playwright's, so it repeats those that upset automation or reach the network.
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding',
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
];

function findChromium() {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return [
    process.env.CHROME_PATH ?? '',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...NAMES_ON_PATH.flatMap((name) => folders.map((folder) => path.join(folder, name))),
    chromium.executablePath(),
  ].find((file) => existsSync(file));
}

function run(command: string, ...args: string[]) {
  execFileSync(command, args, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

function installFromDebian() {
  run('apt-get', 'update', '-qq');
  run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-liberation');
}

function installFromPlaywright() {
  const folder = path.dirname(createRequire(import.meta.url).resolve('playwright/package.json'));
  run(process.execPath, path.join(folder, 'cli.js'), 'install', '--no-shell', 'chromium');
}

/** The path of a Chrome or Chromium, installed first if there is none. Global set-up calls it before any worker does. */
export function ensureChromium() {
  // Debian's package brings the libraries that a bare container lacks, so root tries it first.
  const installers = process.getuid?.() === 0 ? [installFromDebian, installFromPlaywright] : [installFromPlaywright];
  for (const install of installers) {
    if (findChromium()) break;
    try {
      install();
    } catch (error) {
      console.error(String(error));
    }
  }
  const found = findChromium();
  if (!found) throw new Error('The browser tests need Chrome or Chromium. Install one, or set CHROME_PATH to it.');
  return found;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: ensureChromium(),
    args: [`--disable-features=${UNWANTED_FEATURES.join()}`],
  });
}
