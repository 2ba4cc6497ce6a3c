import { bundleRenderer } from '../../resources/build/renderer.ts';
import { ensureChromium } from './chromium.ts';

export async function setup() {
  ensureChromium();
  await bundleRenderer();
}
