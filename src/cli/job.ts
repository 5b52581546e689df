import type { PageSource, Reference } from '../intake/plan.ts';
import type { Settings } from '../run/settings.ts';

/** A run, as the JSON that the command line hands to the page. */
export interface Job {
  references: Reference[];
  systems: { name: string; candidates: [page: string, source: PageSource][] }[];
  settings: Settings;
  /** Pairs to leave out, by `pairKey`. */
  done: string[];
  /** Stop after the first of the others. */
  onlyOne?: boolean;
  /** Send each page's blocks back with its result. */
  details: boolean;
  /** Why there are no CLIP weights, if there are none. */
  noWeights?: string;
}

/** What the page is told once: where it reaches the command line's files, and its share of the machine. */
export interface Endpoints {
  files: string;
  /** Folders whose files are all in `paths`, so that asking for others there is pointless. */
  listedFolders: string[];
  paths: string[];
  hasCache?: boolean;
  /** Changes whenever CLIP's weights file does. */
  weightsStamp?: string;
  /** Takes the command's output file. */
  out: string;
  /** The most that CLIP may use, since several browsers may share the machine. */
  clipThreads?: number;
}
