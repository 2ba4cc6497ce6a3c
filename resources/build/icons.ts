import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { chromium } from 'playwright';
import { root } from './bundle.ts';

// `npm run icons [path to Chrome]` draws the committed images again from their SVG sources.

const folder = path.join(root, 'resources/icons');
/** The pictures of an `.icns` file that may be PNG, by type code, with their sides in pixels. */
const ICNS_SIDES = { ic11: 32, ic12: 64, ic07: 128, ic08: 256, ic13: 256, ic09: 512, ic14: 512, ic10: 1024 };

const browser = await chromium.launch({ executablePath: process.argv[2] });
const page = await browser.newPage();

async function draw(source: string, side: number): Promise<Buffer> {
  await page.setViewportSize({ width: side, height: side });
  await page.setContent(`<body style="margin: 0">${await readFile(path.join(folder, source), 'utf8')}`);
  return page.screenshot({ omitBackground: true });
}

/** A type code, the whole length, then the content. The file itself is one such block that holds the others. */
function block(type: string, content: Buffer): Buffer {
  const header = Buffer.alloc(8, type);
  header.writeUInt32BE(header.length + content.length, 4);
  return Buffer.concat([header, content]);
}

const pictures: Buffer[] = [];
for (const [type, side] of Object.entries(ICNS_SIDES)) pictures.push(block(type, await draw('icon.svg', side)));
await writeFile(path.join(folder, 'icon.icns'), block('icns', Buffer.concat(pictures)));
await writeFile(path.join(folder, 'trayTemplate.png'), await draw('tray.svg', 16));
await writeFile(path.join(folder, 'trayTemplate@2x.png'), await draw('tray.svg', 32));
await browser.close();
