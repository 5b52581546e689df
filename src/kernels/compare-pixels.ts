// Two pictures are laid over each other from the top left corner. What only one of them covers counts as different.
import structuralSimilarity from '@blazediff/ssim';
import pixelmatch from 'pixelmatch';
import type { Pixels, Size } from '../render/capture.ts';

const SSIM_WINDOW = 11;
/** SSIM compares pictures shrunk by a whole factor until their shorter side is about this long. */
const SSIM_SIDE = 256;

function rowOf({ data, width }: Pixels, y: number): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset + y * width * 4, width);
}

function crop({ width, data }: Pixels, size: Size): Uint8ClampedArray {
  if (width === size.width) return data.subarray(0, size.width * size.height * 4);
  const cropped = new Uint8ClampedArray(size.width * size.height * 4);
  for (let row = 0; row < size.height; row++) {
    cropped.set(data.subarray(row * width * 4, (row * width + size.width) * 4), row * size.width * 4);
  }
  return cropped;
}

export function sharedSize(first: Size, second: Size): Size {
  return { width: Math.min(first.width, second.width), height: Math.min(first.height, second.height) };
}

/** The part that both pictures cover, and its share of what either does. */
function overlay(first: Size, second: Size) {
  const size = sharedSize(first, second);
  const area = size.width * size.height;
  return { ...size, area, share: area / (first.width * first.height + second.width * second.height - area) };
}

/** Adds each `factor` pixels of a row to one of `sums`. Red and blue are added in the two halves of one number. */
function addRow(row: Int32Array, factor: number, sums: Float32Array): void {
  for (let to = 0, x = -(factor >> 1); to < sums.length; to += 4) {
    let redAndBlue = 0;
    let green = 0;
    for (const end = x + factor; x < end; x++) {
      const pixel = row[Math.abs(x)]!;
      redAndBlue += pixel & 0xff00ff;
      green += pixel & 0xff00;
    }
    sums[to]! += redAndBlue & 0xffff;
    sums[to + 1]! += green >> 8;
    sums[to + 2]! += redAndBlue >> 16;
  }
}

/**
 * The means of `factor` × `factor` boxes, centred on the pixels kept and mirrored at the edge. The library would get the
 * same by filtering every pixel, and then dropping all but these.
 */
function shrink(pixels: Pixels, factor: number, { width, height }: Size): Float32Array {
  const means = new Float32Array(width * height * 4);
  for (let y = 0; y < height; y++) {
    const sums = means.subarray(y * width * 4, (y + 1) * width * 4);
    for (let step = 0; step < factor; step++)
      addRow(rowOf(pixels, Math.abs(y * factor + step - (factor >> 1))), factor, sums);
    for (let index = 0; index < sums.length; index++) sums[index]! /= factor * factor;
  }
  return means;
}

/** Wang et al. (2004), with the downsampling of their own code. */
export function ssim(reference: Pixels, candidate: Pixels): number | null {
  const { width, height, share } = overlay(reference, candidate);
  if (Math.min(width, height) < SSIM_WINDOW) return null;
  const factor = Math.max(1, Math.round(Math.min(width, height) / SSIM_SIDE));
  const small = { width: Math.floor(width / factor), height: Math.floor(height / factor) };
  // The library only indexes its pictures, so the means need not be rounded to bytes.
  const shrunk = (pixels: Pixels) => shrink(pixels, factor, small) as unknown as Uint8Array;
  const similarity = structuralSimilarity(shrunk(reference), shrunk(candidate), undefined, small.width, small.height);
  return Math.min(1, Math.max(0, similarity)) * share;
}

/** The share of pixels that pixelmatch finds alike. `drawing` also has it draw the shared part's differences. */
export function pixelSimilarity(
  reference: Pixels,
  candidate: Pixels,
  drawing?: Parameters<typeof pixelmatch>[5] & { output: Uint8ClampedArray },
): number {
  const { area, share, ...size } = overlay(reference, candidate);
  const [first, second] = [crop(reference, size), crop(candidate, size)];
  return (1 - pixelmatch(first, second, drawing?.output, size.width, size.height, drawing) / area) * share;
}
