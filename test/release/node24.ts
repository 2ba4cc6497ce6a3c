/** The Node that Electron has, and that loads the prebuilt SQLite addon. */
export function node24() {
  const named = process.env.PERCH_TEST_NODE24;
  if (named) return named;
  if (Number.parseInt(process.versions.node) >= 24) return process.execPath;
  throw new Error('These tests need Node 24. Run them with it, or set PERCH_TEST_NODE24 to the path of its binary.');
}
