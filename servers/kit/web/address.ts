import { UserError } from '../errors.ts';
import { quote } from '../wording.ts';

/** A web address as people type it: with no scheme, it is taken as https. */
export function parseWebUrl(typed: string, base?: URL): URL {
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i.test(typed);
  const url = URL.parse(base || hasScheme ? typed : `https://${typed}`, base);
  if (!url) throw new UserError(`${quote(typed)} is not a web address. Give one such as https://example.com/page.`);
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw new UserError(`${quote(typed)} is not an http or https address, and Perch reads only those.`);
  }
  if (url.username || url.password) {
    throw new UserError(
      `The address of ${url.host} holds a user name or password. Perch does not sign in: leave them out.`,
    );
  }
  return url;
}

/** The address of `route` on a service, whether or not its base ends in a slash. */
export function serviceUrl(base: string, route: string): URL {
  const url = parseWebUrl(base);
  url.pathname = url.pathname.replace(/\/$/, '') + route;
  return url;
}
