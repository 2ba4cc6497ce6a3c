export interface Finding {
  /** A warning leaves Perch's main job working, and a note is neither good nor bad. */
  readonly level: 'ok' | 'note' | 'warning' | 'problem';
  readonly subject: string;
  readonly message: string;
  /** The way out, unless the message already gives it. */
  readonly fix?: string;
  /** The page of the app where it is put right. */
  readonly page?: { readonly title: string; readonly route: string };
}
