import structuralSimilarity from '@blazediff/ssim';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pixelSimilarity, ssim } from '../../src/kernels/compare-pixels.ts';
import { regionOverlap } from '../../src/kernels/region-overlap.ts';
import { w2c } from '../../src/metrics/webuibench.ts';
import { readMarkup } from '../../src/render/structure/markup.ts';
import { Scorecard } from '../../src/run/scorecard.ts';

test.each([
  ['GPT-4o', 95.8, 73.6, 72.1, 81.1, 89.2, 81.7, 82.0],
  ['Claude 3.5 Sonnet', 85.2, 72.9, 70.4, 79.6, 88.7, 81.1, 80.2],
  ['Qwen2-VL 2B', 11.8, 51.8, 54.2, 79.7, 83.8, 68.0, 62.1],
  ['NVLM-D 72B', 23.7, 52.8, 45.8, 70.1, 83.9, 69.4, 62.3],
])(
  'w2c gives the published total of %s',
  (_, compiles, textSimilarity, fontColor, backgroundColor, layout, coarse, total) => {
    const card = new Scorecard([w2c]);
    card.enter({ compiles, textSimilarity, fontColor, backgroundColor, layout, coarse });
    expect(Math.abs(card.read(['w2c']).scores.w2c - total)).toBeLessThanOrEqual(0.1);
  },
);

describe('compiles', () => {
  test.each([
    '<!doctype html><html><head><title>a < b</title><body><p>One<p>Two<ul><li>A<li>B</ul></body></html>',
    '<table><tr><td>A<td>B<tr><td>C</table>',
    '<div><svg><path d="M0 0"/><title/></svg><br/><img src="a>b"></div>',
    '<script>if (a < b) document.write("</div>")</script><!-- <div> -->',
    '<P>Text<DIV>Block</div></p>',
  ])('%s is well formed', (source) => expect(readMarkup(source).markupFault).toBeUndefined());

  test.each([
    ['<html>\n<body>\n<div>Cut', 'Line 3: <div> is never closed'],
    ['<html><body><p>Done</p></body>', '<html> is never closed'],
    ['<p>Done</p>\n<a href="ht', 'Line 2: The source ends inside a tag'],
    ['<p>Done</p><!-- and', 'inside a tag or comment'],
    ['<style>p { color', '<style> is never closed'],
    ['<div>\n<b>Bold\n</div>', 'Line 2: <b> is still open at </div> on line 3'],
    ['<p>Done</p></div>', '</div> closes nothing'],
    ['<p><img></img></p>', '<img> takes no end tag'],
    ['Sorry, I cannot help.', 'no element'],
  ])('%j is not', (source, fault) => expect(readMarkup(source).markupFault).toContain(fault));
});

test('subtrees are those of the source as written', () => {
  const { subtrees } = readMarkup(
    '<html><head><meta></head><body><table><tr><td>A<td>B</table><ul><li>C</ul><ul><li>D</ul>',
  );
  expect(subtrees.sort()).toEqual(['body table ul ul', 'head meta', 'html head body', 'table tr', 'tr td td', 'ul li']);
});

test('layout IoU equals a count of grid cells', () => {
  const SIDE = 12;
  const span = fc
    .uniqueArray(fc.integer({ min: 0, max: SIDE }), { minLength: 2, maxLength: 2 })
    .map((ends) => ends.sort((a, b) => a - b));
  const boxes = fc.array(
    fc.tuple(span, span).map(([[x1, x2], [y1, y2]]) => [x1, y1, x2, y2]),
    { minLength: 1, maxLength: 5 },
  );
  const regions = fc.record({ text: boxes, image: boxes });
  const cells = (page) =>
    new Set(
      Object.entries(page).flatMap(([kind, list]) =>
        list.flatMap(([x1, y1, x2, y2]) =>
          Array.from(
            { length: (x2 - x1) * (y2 - y1) },
            (_, n) => `${kind} ${x1 + (n % (x2 - x1))} ${y1 + Math.floor(n / (x2 - x1))}`,
          ),
        ),
      ),
    );
  const property = fc.property(regions, regions, (first, second) => {
    const [a, b] = [cells(first), cells(second)];
    const shared = [...a].filter((cell) => b.has(cell)).length;
    const overlap = regionOverlap(
      { width: SIDE, height: SIDE, regions: first },
      { width: SIDE, height: SIDE, regions: second },
    );
    expect(overlap).toBeCloseTo(shared / (a.size + b.size - shared), 9);
  });
  fc.assert(property, { seed: 1 });
});

test('what only one picture covers counts as different', () => {
  const white = (width, height) => ({ width, height, data: new Uint8ClampedArray(width * height * 4).fill(255) });
  for (const compare of [ssim, pixelSimilarity]) {
    expect(compare(white(40, 20), white(40, 80))).toBeCloseTo(0.25, 5);
    expect(compare(white(40, 20), white(20, 40))).toBeCloseTo(1 / 3, 5);
  }
});

test.each([
  [60, 40],
  [390, 700],
  [1280, 721],
  [1031, 1100],
  [1280, 1403],
])('SSIM at %i × %i is what the library finds in the whole pictures', (width, height) => {
  const striped = (period) => {
    const data = new Uint8ClampedArray(width * height * 4);
    for (let index = 0; index < data.length; index++) {
      const [x, y] = [(index >> 2) % width, Math.floor(index / 4 / width)];
      data[index] = 128 + 90 * Math.sin(x / 9 + (index % 4)) * Math.cos(y / period) + ((x * y) % 37);
    }
    return { width, height, data };
  };
  const [first, second] = [striped(30), striped(31)];
  const whole = structuralSimilarity(first.data, second.data, undefined, width, height);
  expect(whole).toBeGreaterThan(0.2);
  expect(ssim(first, second)).toBeCloseTo(whole, 6);
});
