import { expect, test } from 'vitest';
import { signingConfig } from '../../resources/build/signing.ts';

const notary = { APPLE_API_KEY: 'key.p8', APPLE_API_KEY_ID: 'id', APPLE_API_ISSUER: 'issuer' };

test('signs ad hoc without a certificate, and insists on the certificate when there is one', () => {
  expect(signingConfig({ CSC_LINK: '' }, false).mac).toMatchObject({ identity: '-', notarize: false });
  expect(signingConfig({ CSC_LINK: 'certificate.p12', ...notary }, true)).toEqual({ forceCodeSigning: true });
});

test.each([
  [notary, 'Developer ID certificate'],
  [{ CSC_LINK: 'certificate.p12', ...notary, APPLE_API_ISSUER: '' }, 'notary credentials'],
])('refuses a release without credentials (%#)', (environment, missing) => {
  expect(() => signingConfig(environment, true)).toThrow(missing);
});
