import { field } from '../tool/field.ts';

/** Brave takes 400 characters, and DuckDuckGo 499. */
export const LONGEST_QUERY = 400;

export const queryField = field.text('What to search for', { max: LONGEST_QUERY });
export const urlField = field.text('The http or https address', { max: 8000 });
