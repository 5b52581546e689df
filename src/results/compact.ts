import { LRUCache } from 'lru-cache';
import { Packed } from '../packed.ts';
import type { PairDetails, PairResult } from './format.ts';

/** Views compare details by identity, so those in use stay unpacked. */
const unpacked = new LRUCache<Packed<PairDetails>, PairDetails>({ max: 32, memoMethod: (packed) => packed.unpack() });

/** A copy whose lists are read from `whole` when they are asked for. */
function deferring<Part extends object>(part: Part, lists: (keyof Part)[], whole: () => Part): Part {
  const copy = { ...part };
  for (const key of lists) if (key in copy) Object.defineProperty(copy, key, { get: () => whole()[key] });
  return copy;
}

function compactDetails(full: PairDetails): PairDetails {
  const packed = new Packed(full);
  const whole = () => unpacked.memo(packed);
  const details = deferring(full, ['matching', 'elements'], whole);
  for (const side of ['reference', 'candidate'] as const)
    details[side] = deferring(details[side], ['blocks'], () => whole()[side]);
  return details;
}

/** A pair that waits for CLIP is reported twice, with the same details. */
const compactOf = new WeakMap<PairDetails, PairDetails>();

/** The same result, with its blocks and matches packed until they are read. */
export function compacted(result: PairResult): PairResult {
  const { details } = result;
  if (!details) return result;
  if (!compactOf.has(details)) compactOf.set(details, compactDetails(details));
  return { ...result, details: compactOf.get(details) };
}
