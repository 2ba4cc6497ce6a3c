export interface SearchResult {
  readonly title: string;
  readonly url: string;
  readonly snippet: string;
}
