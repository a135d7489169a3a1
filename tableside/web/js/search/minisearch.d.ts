/** The part of MiniSearch that is used here. The build puts the pinned library beside this file. */

interface Options {
  fields?: string[];
  tokenize?: (text: string) => string[];
  processTerm?: (term: string, field?: string) => string;
}

export default class MiniSearch {
  constructor(options: Options & { searchOptions: Options });
  add(document: { id: number }): void;
  /** A result's `match` has the fields in which each matching term was found. */
  search(
    query: string,
    options: Options & { prefix?: boolean; fuzzy?: number },
  ): { id: number; match: Record<string, string[]> }[];
}
