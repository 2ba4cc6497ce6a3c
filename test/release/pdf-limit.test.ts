import { deflateSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '#test/harness.ts';
import { startHttp } from '#test/http.ts';
import { makePdf } from '#test/pdf.ts';

test('a small PDF that unpacks to a gigabyte is refused, and the next one is read', async () => {
  const packed = deflateSync(deflateSync(Buffer.alloc(2 ** 30, ' '))).toString('latin1');
  const huge = makePdf(
    ['Huge'],
    '',
    () => `<< /Length ${packed.length} /Filter [/FlateDecode /FlateDecode] >>\nstream\n${packed}\nendstream`,
  );
  const site = await startHttp((request, response) =>
    response.end(request.url === '/huge.pdf' ? huge : makePdf(['Small'])),
  );
  onTestFinished(site.close);
  const server = await startServer('web-research', { env: { PERCH_ALLOW_HOSTS: site.host } });

  expect(await server.fail('fetch_url', { url: `${site.url}/huge.pdf` })).toMatch(/more than 600 MB or 45 seconds/);
  expect(await server.call('fetch_url', { url: `${site.url}/small.pdf` })).toMatchObject({ text: 'Small' });
});
