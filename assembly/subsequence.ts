import { Text } from './text';

/** Enough for any text that is fully indexed. */
const MOST_WORDS = 4;
const state = memory.data(MOST_WORDS << 3, 8);

/**
 * No more symbols can match than the longest common subsequence has. That is counted bit-parallel (Hyyrö 2004) where
 * one text is short enough to have every symbol indexed; otherwise the bound is the shorter length.
 */
export function mostInOrder(one: Text, other: Text): i32 {
  const shorter = one.length < other.length ? one : other;
  const longer = shorter === one ? other : one;
  if (!shorter.isFullyIndexed) return shorter.length;
  const indexed = longer.length <= 64 ? longer : shorter;
  const read = indexed === one ? other : one;
  indexed.index();
  // Read once: the engine loads an object's field anew each time that a loop names it.
  const sets = indexed.positions;
  const setBytes = indexed.words << 3;
  const end = read.symbols + (read.length << 2);
  if (setBytes <= 8) {
    let unused = <u64>-1;
    for (let at = read.symbols; at < end; at += 4) {
      const used = unused & load<u64>(load<usize>(sets + (load<i32>(at) << 2)));
      unused = (unused + used) | (unused - used);
    }
    return <i32>popcnt(~unused);
  }

  memory.fill(state, 0xff, MOST_WORDS << 3);
  for (let at = read.symbols; at < end; at += 4) {
    const set = load<usize>(sets + (load<i32>(at) << 2));
    let carry: u64 = 0;
    for (let offset = 0; offset < setBytes; offset += 8) {
      const unused = load<u64>(state + offset);
      const used = unused & load<u64>(set + offset);
      const sum = unused + used + carry;
      carry = (used | (unused & ~sum)) >> 63;
      store<u64>(state + offset, sum | (unused - used));
    }
  }
  let count = 0;
  for (let offset = 0; offset < setBytes; offset += 8) count += <i32>popcnt(~load<u64>(state + offset));
  return count;
}
