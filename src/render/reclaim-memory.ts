/** More than any browser gives to one buffer, but within what V8 will try for. */
const REFUSED_BYTES = 24 * 2 ** 30;

/**
 * Drawing leaves Chromium's DOM heap full of gaps, which it returns to the system only when it is idle or short of memory.
 * A long run is never idle, so this asks for a buffer that cannot be had: V8 frees all that it can before it refuses.
 */
export function reclaimMemory(): void {
  try {
    new ArrayBuffer(REFUSED_BYTES).transfer(0);
  } catch {
    // The refusal is expected.
  }
}
