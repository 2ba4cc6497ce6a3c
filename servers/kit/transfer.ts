import { field } from './tool/field.ts';

/*
 * The contract behind `perch import` and `perch export`. Every server that keeps data declares three
 * app-only tools with these inputs and results: `recognise_file`, `import_file` and `export_data`.
 */

export const recogniseInput = { path: field.path('The file or folder to look at') };

export interface Recognition {
  /** `certain` for a format of the server's own, `possible` for a plain table that it could read. */
  readonly match: 'certain' | 'possible' | 'none';
}

export const importInput = {
  path: field.path('The file or folder to import'),
  into: field.text('The deck or project for rows that name none').optional(),
};

export interface ImportReport {
  /** How many of each thing were added, by plural noun. */
  readonly added: Readonly<Record<string, number>>;
  /** How many were there already. */
  readonly duplicates: number;
  readonly left_out: readonly { readonly item: string; readonly reason: string }[];
}

export const exportInput = { folder: field.path('An empty folder to write into') };

export interface ExportReport {
  /** The files written. Importing the folder brings everything back. */
  readonly files: readonly string[];
}
