export { bundleCommand as setup } from '../../resources/build/bundle.ts';
