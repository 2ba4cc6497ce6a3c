import { bundleCommand } from './bundle.ts';
import { bundleRenderer } from './renderer.ts';

await Promise.all([bundleCommand(), bundleRenderer()]);
