import { bundleCommand } from './bundle.ts';
import { bundleRenderer } from './renderer.ts';
import { bundleShell } from './shell.ts';

await Promise.all([bundleCommand(), bundleRenderer(), bundleShell()]);
