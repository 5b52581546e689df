// Ratcliff/Obershelp similarity, with the choices of Python's difflib.SequenceMatcher(None, a, b).
//
// difflib searches the texts afresh for each longest match. Here every common run of two or more symbols is listed
// once, and the recursion only clips that list. Where no run is left, single symbols match greedily from the left.
import { allocate } from './memory';
import { Text } from './text';

/** Equal stretches of both texts. */
enum Run {
  Start = 0,
  End = 4,
  /** Position in b minus position in a. */
  Shift = 8,
}
const RUN_BYTES = 12;

/** Parts of both texts still to match, and the runs that may lie in them. */
enum Window {
  LowA = 0,
  HighA = 4,
  LowB = 8,
  HighB = 12,
  FirstRun = 16,
  EndRun = 20,
}
const WINDOW_BYTES = 24;

export class Comparer {
  private runs: usize = 0;
  private runsLimit: usize = 0;
  private windows: usize = 0;
  private windowCapacity: i32 = 0;

  similarity(a: Text, b: Text): f64 {
    return a.ratio(b, this.countMatches(a, b));
  }

  countMatches(a: Text, b: Text): i32 {
    b.index();
    if (a.length >= this.windowCapacity) {
      this.windowCapacity = 2 * a.length + 1;
      this.windows = allocate(this.windowCapacity * WINDOW_BYTES);
    }
    let endRun = this.listRuns(a, b);
    let firstRun = this.runs;
    let top = this.windows;
    let lowA = 0;
    let highA = a.length;
    let lowB = 0;
    let highB = b.length;
    let matches = 0;

    while (true) {
      let size = 0;
      let startA = 0;
      let startB = 0;
      for (let run = firstRun; run < endRun;) {
        const shift = load<i32>(run, Run.Shift);
        const start = max(load<i32>(run, Run.Start), max(lowA, lowB - shift));
        const length = min(load<i32>(run, Run.End), min(highA, highB - shift)) - start;
        if (length < 2) {
          // Kept behind the live runs, since a window on the stack may still need it.
          endRun -= RUN_BYTES;
          swapRuns(run, endRun);
          continue;
        }
        if (length > size || (length === size && (start < startA || (start === startA && start + shift < startB)))) {
          size = length;
          startA = start;
          startB = start + shift;
        }
        run += RUN_BYTES;
      }

      if (size) {
        // Unindexed symbols cannot found a match, but they extend one.
        const before = commonSuffix(a, startA, b, startB, min(startA - lowA, startB - lowB));
        size += commonPrefix(a, startA + size, b, startB + size, min(highA - startA, highB - startB) - size);
        matches += before + size;
        if (startA + size < highA && startB + size < highB) {
          store<i32>(top, startA + size, Window.LowA);
          store<i32>(top, highA, Window.HighA);
          store<i32>(top, startB + size, Window.LowB);
          store<i32>(top, highB, Window.HighB);
          store<usize>(top, firstRun, Window.FirstRun);
          store<usize>(top, endRun, Window.EndRun);
          top += WINDOW_BYTES;
        }
        highA = startA - before;
        highB = startB - before;
        if (lowA < highA && lowB < highB) continue;
      } else {
        matches += matchSingles(a, lowA, highA, b, lowB, highB);
      }

      if (top === this.windows) return matches;
      top -= WINDOW_BYTES;
      lowA = load<i32>(top, Window.LowA);
      highA = load<i32>(top, Window.HighA);
      lowB = load<i32>(top, Window.LowB);
      highB = load<i32>(top, Window.HighB);
      firstRun = load<usize>(top, Window.FirstRun);
      endRun = load<usize>(top, Window.EndRun);
    }
  }

  /** Lists the maximal runs of two or more indexed symbols, and returns the list's end. */
  private listRuns(a: Text, b: Text): usize {
    const sets = b.positions;
    const emptySet = b.emptySet;
    const setBytes = b.words << 3;
    const symbols = a.symbols;
    let end = this.runs;
    let current = emptySet;
    let next = emptySet;
    for (let at = symbols, last = symbols + (a.length << 2); at < last; at += 4) {
      // Pairs that follow one in `previous` only go on with its run. `addRuns` drops those left at a word's first bit.
      const previous = current;
      current = next;
      next = load<usize>(sets + (load<i32>(at) << 2));
      if (setBytes === 8) {
        const pairs = load<u64>(current) & (load<u64>(next) >> 1) & ~(load<u64>(previous) << 1);
        if (pairs) end = this.addRuns(end, a, ((<i32>(at - symbols)) >> 2) - 1, b, 0, pairs);
        continue;
      }
      if (i32(current === emptySet) | i32(next === emptySet)) continue;
      for (let offset = 0; offset < setBytes; offset += 16) {
        const following = v128.or(i64x2.shr_u(v128.load(next + offset), 1), i64x2.shl(v128.load(next + offset, 8), 63));
        const goingOn = i64x2.shl(v128.load(previous + offset), 1);
        const pairs = v128.andnot(v128.and(v128.load(current + offset), following), goingOn);
        if (!v128.any_true(pairs)) continue;
        const index = ((<i32>(at - symbols)) >> 2) - 1;
        if (i64x2.extract_lane(pairs, 0))
          end = this.addRuns(end, a, index, b, offset << 3, i64x2.extract_lane(pairs, 0));
        if (i64x2.extract_lane(pairs, 1))
          end = this.addRuns(end, a, index, b, (offset + 8) << 3, i64x2.extract_lane(pairs, 1));
      }
    }
    return end;
  }

  /** `pairs` marks where, from `base` on, b has the two symbols at a's `index`. Adds the runs that start there. */
  private addRuns(end: usize, a: Text, index: i32, b: Text, base: i32, pairs: u64): usize {
    for (; pairs; pairs &= pairs - 1) {
      const position = base + <i32>ctz(pairs);
      if (index && position && continuesRun(a.at(index - 1), b, position - 1)) continue;
      const shift = position - index;
      const limit = min(a.length, b.length - shift);
      let runEnd = index + 2;
      while (runEnd < limit && continuesRun(a.at(runEnd), b, runEnd + shift)) runEnd++;
      if (end === this.runsLimit) end = this.growRuns();
      store<i32>(end, index, Run.Start);
      store<i32>(end, runEnd, Run.End);
      store<i32>(end, shift, Run.Shift);
      end += RUN_BYTES;
    }
    return end;
  }

  /** Returns the new end of the runs listed so far. */
  private growRuns(): usize {
    const used = this.runsLimit - this.runs;
    const bytes = used * 2 + 256 * RUN_BYTES;
    const larger = allocate(bytes);
    memory.copy(larger, this.runs, used);
    this.runs = larger;
    this.runsLimit = larger + bytes;
    return larger + used;
  }
}

function swapRuns(one: usize, other: usize): void {
  const span = load<u64>(one, Run.Start);
  const shift = load<i32>(one, Run.Shift);
  store<u64>(one, load<u64>(other, Run.Start), Run.Start);
  store<i32>(one, load<i32>(other, Run.Shift), Run.Shift);
  store<u64>(other, span, Run.Start);
  store<i32>(other, shift, Run.Shift);
}

function continuesRun(symbol: i32, text: Text, index: i32): bool {
  return symbol === text.at(index) && text.positionsOf(symbol) !== text.emptySet;
}

function commonPrefix(a: Text, startA: i32, b: Text, startB: i32, limit: i32): i32 {
  let length = 0;
  while (length < limit && a.at(startA + length) === b.at(startB + length)) length++;
  return length;
}

function commonSuffix(a: Text, endA: i32, b: Text, endB: i32, limit: i32): i32 {
  let length = 0;
  while (length < limit && a.at(endA - 1 - length) === b.at(endB - 1 - length)) length++;
  return length;
}

/** The first set bit from `low` on; `high` or more when there is none below `high`. */
function firstPosition(set: usize, low: i32, high: i32): i32 {
  let word = low >> 6;
  let bits = load<u64>(set + (word << 3)) & ((<u64>-1) << low);
  while (!bits && (word + 1) << 6 < high) bits = load<u64>(set + (++word << 3));
  return (word << 6) + <i32>ctz(bits);
}

/** Matches a window that holds no run. A part with no indexed symbol in common still matches its common prefix. */
function matchSingles(a: Text, lowA: i32, highA: i32, b: Text, lowB: i32, highB: i32): i32 {
  let matches = 0;
  for (let index = lowA; index < highA && lowB < highB; index++) {
    const set = b.positionsOf(a.at(index));
    if (set === b.emptySet) continue;
    const position = firstPosition(set, lowB, highB);
    if (position >= highB) continue;
    if (b.isFullyIndexed) {
      matches++;
      lowB = position + 1;
      lowA = index + 1;
      continue;
    }
    const room = min(index - lowA, position - lowB);
    const before = commonSuffix(a, index, b, position, room);
    const size = commonPrefix(a, index, b, position, min(highA - index, highB - position));
    matches += commonPrefix(a, lowA, b, lowB, room - before) + before + size;
    lowA = index + size;
    lowB = position + size;
    index = lowA - 1;
  }
  return matches + commonPrefix(a, lowA, b, lowB, min(highA - lowA, highB - lowB));
}

export function similarity(candidate: Text, reference: Text): f64 {
  return new Comparer().similarity(candidate, reference);
}
