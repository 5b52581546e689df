/** Files by `/`-separated path. Parts of an MHTML archive may also be keyed by their absolute URL. */
export interface FileStore {
  get(path: string): Blob | undefined | Promise<Blob | undefined>;
  /** The paths, where they are known, so that a name in the wrong case is found too. */
  keys?(): Iterable<string>;
}

/** Where one page is among the plan's files. Its relative URLs resolve from `path`. */
export interface PageSource {
  path: string;
  /** `reply` is a model's whole answer, with the page somewhere inside. */
  form: 'html' | 'reply' | 'picture';
  /** What the user should know about how it was read. Shown on the result. */
  notes?: string[];
  /** Why it cannot be read. The pair is then reported as failed, not as missing. */
  error?: string;
}

export interface Reference {
  /** The name that pairs it with candidates, unique in a plan. */
  page: string;
  source: PageSource;
  /** For a picture: the viewport width that it was taken at, and its pixels per CSS pixel. */
  viewport?: { width: number; scale: number };
}

export interface System {
  name: string;
  /** By reference page. A page with no entry is missing. */
  candidates: Map<string, PageSource>;
}

export interface FileProblem {
  path: string;
  cause: string;
}

/** What to score. Plain data that survives `structuredClone`, so that a run can be stored and resumed. */
export interface Plan {
  files: Map<string, Blob>;
  references: Reference[];
  systems: System[];
  /** Pages that pair with nothing. */
  unpaired: string[];
  /** Files that are unreadable or unsuitable. */
  problems: FileProblem[];
}

/** Every file that is not scored, with the cause. */
export function unusedFiles({ problems, unpaired }: Plan): FileProblem[] {
  return [...problems, ...unpaired.map((path) => ({ path, cause: 'pairs with no reference.' }))];
}
