import { runInOwnGroup } from '#host/guests/descendants.ts';

const IN_GROUP_VARIABLE = 'PERCH_RELAY_IN_GROUP';

/** The SDK can start neither the relay nor its server in a process group, so the relay starts itself again in one. */
export async function relay(): Promise<void> {
  if (process.env[IN_GROUP_VARIABLE]) return (await import('#host/guests/relay.ts')).serveRelay();
  return process.exit(await runInOwnGroup({ [IN_GROUP_VARIABLE]: '1' }));
}
