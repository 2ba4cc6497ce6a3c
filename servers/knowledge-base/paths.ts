/** SQL for whether a path is anywhere under a folder, as a range that an index serves: "0" is the character after "/". */
export function isUnder(folder: string, path: string): string {
  return `(${path} > ${folder} || '/' AND ${path} < ${folder} || '0')`;
}

/** SQL for whether a row of `folders` holds a path. It does not hold what a scan of it passes over. */
export function holds(row: string, path: string): string {
  const below = `substr(${path}, length(${row}.path) + 1)`;
  const isReached = `iif(${row}.recursive, NOT instr(${below}, '/.') AND NOT instr(${below}, '/node_modules/'), ${below} NOT GLOB '/*/*')`;
  return `(${isUnder(`${row}.path`, path)} AND ${isReached})`;
}

/** SQL that drops the text kept from a removed folder, except where another folder holds it. */
export function dropUnheldFiles(folder: string): string {
  return `DELETE FROM files WHERE ${isUnder(folder, 'path')}
    AND NOT EXISTS (SELECT 1 FROM folders WHERE ${holds('folders', 'files.path')})`;
}
