import { accessSync, constants, existsSync, opendirSync } from 'node:fs';
import path from 'node:path';
import { expandPath, isInside, resolveLinks } from '#kit/common/disk.ts';
import { errorCode, explainError } from '#kit/common/errors.ts';
import type { Settings } from '#kit/common/settings.ts';
import { catalog, folderVariable, type ServerId, storedServerIds } from '#servers/catalog.ts';
import { userHome } from '../clients/table.ts';
import { callTool, type ToolGateway } from '../gateway.ts';
import type { Finding } from './finding.ts';

const SYNCED = ['Library/Mobile Documents', 'Library/CloudStorage', 'Dropbox'];
/** macOS asks before an app reads these, and may refuse a server that another app started without asking at all. */
const GUARDED = ['Documents', 'Desktop', 'Downloads'];

function pageOf(server: ServerId): Finding['page'] {
  return { title: catalog[server].title, route: `/servers/${server}` };
}

function nearestExisting(folder: string): string {
  return existsSync(folder) ? folder : nearestExisting(path.dirname(folder));
}

/** A folder that Perch writes need not exist yet, as long as it can be made. */
function checkAccess(subject: string, folder: string, use: 'read' | 'write'): Finding {
  try {
    const existing = use === 'write' ? nearestExisting(folder) : folder;
    // macOS's privacy rules show only when a folder is really opened.
    opendirSync(existing).closeSync();
    if (use === 'write') accessSync(existing, constants.W_OK);
    return { level: 'ok', subject, message: folder };
  } catch (error) {
    const level = use === 'write' ? 'problem' : 'warning';
    if (errorCode(error) === 'ENOENT')
      return { level, subject, message: `${folder} is missing.`, fix: 'Connect its disk, or choose another folder.' };
    if (errorCode(error) !== 'EPERM') return { level, subject, message: explainError(error) };
    const fix = 'Allow it in System Settings, under Privacy & Security, Files and Folders.';
    return { level, subject, message: `macOS keeps Perch out of ${folder}.`, fix };
  }
}

function checkDataFolder(settings: Settings, subject: string, folder: string, system: NodeJS.Platform): Finding {
  const access = checkAccess(subject, folder, 'write');
  if (access.level !== 'ok') return access;
  const isIn = (place: string): boolean =>
    isInside(path.join(resolveLinks(userHome(settings)), place), resolveLinks(folder));
  const warning = {
    level: 'warning',
    subject,
    fix: 'Move the data to a folder of its own, in Settings, under Servers.',
  } as const;
  if (SYNCED.some(isIn))
    return { ...warning, message: `${folder} is synced between machines, which can damage a store that is open.` };
  if (system === 'darwin' && GUARDED.some(isIn))
    return { ...warning, message: `macOS may keep a server that another app starts out of ${folder}.` };
  return access;
}

async function checkNoteSources(gateway: ToolGateway): Promise<Finding[]> {
  // A store that does not open is reported with the stores.
  const { folders } = await callTool(gateway, 'knowledge-base', 'list_folders', {}).catch(() => ({ folders: [] }));
  return folders.map((folder) => ({
    ...checkAccess('Searched folder', folder.path, 'read'),
    page: { title: 'Notes', route: '/notes' },
  }));
}

/** The folders that Perch writes. */
export function checkOwnFolders(settings: Settings, system: NodeJS.Platform = process.platform): Finding[] {
  return [
    checkAccess('Settings and chats', settings.home, 'write'),
    ...storedServerIds.map((id) => ({
      ...checkDataFolder(settings, folderVariable(id).label, settings.folder(id), system),
      page: pageOf(id),
    })),
  ];
}

export async function checkFolders(settings: Settings, gateway: ToolGateway): Promise<Finding[]> {
  const meetings = settings.isEnabled('mercury') ? settings.get('GHOST_PEPPER_TRANSCRIPT_DIR') : undefined;
  return [
    ...checkOwnFolders(settings),
    ...(await checkNoteSources(gateway)),
    ...(meetings === undefined
      ? []
      : [{ ...checkAccess('Ghost Pepper folder', expandPath(meetings), 'read'), page: pageOf('mercury') }]),
  ];
}
