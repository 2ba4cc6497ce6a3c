export { bundleRenderer as setup } from '../../resources/build/renderer.ts';
