import { greatest, least, median, sum } from 'd3-array';
import type { ScoreKey } from '../metrics/catalog.ts';
import type { Match, Matching, MergedBlock } from '../metrics/matching.ts';
import type { Box, Rgb, Size } from '../render/capture.ts';
import type { PairResult } from '../results/format.ts';
import { area, gapBetween, inPixels, offsetBetween, type Offset } from './block-geometry.ts';
import { unmatched, type BlockSet } from './block-rows.ts';
import { groupsAroundSeeds, neighbourhoods } from './grouping.ts';
import { collapseSpaces, direction, hex, place, quote, quoteDifference } from './wording.ts';

export type Change =
  | { kind: 'add' | 'remove' | 'replace' | 'reword' }
  | { kind: 'recolor'; from: Rgb; to: Rgb }
  | { kind: 'move'; by: Offset }
  | { kind: 'resize'; to: Size };

/** One change to the candidate, and the blocks that it concerns. */
export interface Fix extends BlockSet {
  /** What to do, in plain words. */
  text: string;
  score: ScoreKey;
  /** How far `score` rises when this change alone is made and every other block stays as it is. */
  gain: number;
  change: Change;
}

interface Pair extends Matching {
  sizes: Record<keyof BlockSet, Size>;
}

const MOST_FIXES = 8;
const LEAST_GAIN = 0.001;
/** Extra text stands in for the missing text that it covers only when the two are of roughly one size. */
const COMPARABLE_AREA_RATIO = 3;
/** Smaller offsets and colour differences come from antialiasing as often as from the page. */
const LEAST_MOVE = 4;
const SAME_COLOR_SCORE = 0.97;
const SAME_COLOR_DISTANCE = 36;

function blocksOf(matches: Match[]): BlockSet {
  return { reference: matches.map((match) => match.reference), candidate: matches.map((match) => match.candidate) };
}

function largest(blocks: MergedBlock[]): MergedBlock {
  return greatest(blocks, area)!;
}

function andMore(count: number): string {
  return count > 1 ? ` and ${count - 1} more ${count > 2 ? 'blocks' : 'block'}` : '';
}

function nameGroup(blocks: MergedBlock[]): string {
  return quote(largest(blocks).text) + andMore(blocks.length);
}

/** What is missing, what is extra, and what stands where something else should. */
function contentFixes(pair: Pair): Fix[] {
  const pick = (side: keyof BlockSet, indexes: number[]) => indexes.map((index) => pair[side][index]!);
  const pixelBox = (side: keyof BlockSet, index: number) => inPixels(pair[side][index]!.box, pair.sizes[side]);
  const groupsOf = (side: keyof BlockSet) => neighbourhoods(unmatched(pair, side), (index) => pixelBox(side, index));
  const total = sum(pair.reference, area) + sum(pair.candidate, area);
  const matched = sum(pair.matches, (m) => area(pair.reference[m.reference]!) + area(pair.candidate[m.candidate]!));

  const fix = (reference: number[], candidate: number[]): Fix => {
    const [missed, invented] = [pick('reference', reference), pick('candidate', candidate)];
    // An added block has the reference's box, and its area counts as matched on both pages.
    const [added, removed] = [sum(missed, area), sum(invented, area)];
    const gain = (matched + 2 * added) / (total + added - removed) - matched / total;
    const kind = missed.length === 0 ? 'remove' : invented.length === 0 ? 'add' : 'replace';
    const where = place(largest(kind === 'remove' ? invented : missed).box);
    const sentences = {
      add: () => `Add the text that is missing ${where}: ${nameGroup(missed)}.`,
      remove: () => `Remove the text ${where} that the reference does not have: ${nameGroup(invented)}.`,
      replace: () => `Replace the wrong text ${where}, ${nameGroup(invented)}, with ${nameGroup(missed)}.`,
    };
    return { text: sentences[kind](), score: 'blockMatch', gain, change: { kind }, reference, candidate };
  };

  const extra = new Set(groupsOf('candidate'));
  const overlap = (a: Box, b: Box) => gapBetween(a, b).every((gap) => gap < 0);
  const pixelArea = (boxes: Box[]) => sum(boxes, (box) => box[2] * box[3]);
  const additions = groupsOf('reference').map((missed) => {
    const boxes = missed.map((index) => pixelBox('reference', index));
    const inTheWay = [...extra].find((invented) => {
      const own = invented.map((index) => pixelBox('candidate', index));
      const ratio = pixelArea(own) / pixelArea(boxes);
      const comparable = Math.max(ratio, 1 / ratio) <= COMPARABLE_AREA_RATIO;
      return comparable && own.some((a) => boxes.some((b) => overlap(a, b)));
    });
    if (inTheWay) extra.delete(inTheWay);
    return fix(missed, inTheWay ?? []);
  });
  return [...additions, ...[...extra].map((invented) => fix([], invented))];
}

function wordingFixes(pair: Pair): Fix[] {
  const texts = (match: Match) =>
    [pair.candidate[match.candidate]!.text, pair.reference[match.reference]!.text] as const;
  const onlySpacing = (match: Match) => new Set(texts(match).map(collapseSpaces)).size === 1;
  const fix = (matches: Match[], text: string): Fix => ({
    text,
    score: 'text',
    gain: sum(matches, (match) => 1 - match.text) / pair.matches.length,
    change: { kind: 'reword' },
    ...blocksOf(matches),
  });

  const inexact = pair.matches.filter((match) => match.text < 1);
  const fixes = neighbourhoods(
    inexact.filter((match) => !onlySpacing(match)),
    (match) => inPixels(pair.candidate[match.candidate]!.box, pair.sizes.candidate),
  ).map((group) => {
    const worst = least(group, (match) => match.text)!;
    const [written, wanted] = quoteDifference(...texts(worst));
    const others = group.length > 1 ? ` Check ${group.length - 1} more near it.` : '';
    const where = place(pair.candidate[worst.candidate]!.box);
    return fix(group, `Correct the wording ${where}: ${written} should read ${wanted}.${others}`);
  });
  const spaced = inexact.filter(onlySpacing);
  if (spaced.length === 0) return fixes;
  const named = nameGroup(spaced.map((match) => pair.candidate[match.candidate]!));
  return [...fixes, fix(spaced, `Match the spaces and line breaks in the source of ${named}. The words are right.`)];
}

function colorFixes(pair: Pair): Fix[] {
  const near = (a: Rgb, b: Rgb) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) <= SAME_COLOR_DISTANCE;
  const wrong = pair.matches
    .filter((match) => match.color < SAME_COLOR_SCORE)
    .map((match) => ({ match, own: pair.candidate[match.candidate]!, to: pair.reference[match.reference]!.color }));
  return groupsAroundSeeds(wrong, (a, b) => near(a.to, b.to) && near(a.own.color, b.own.color)).map((group) => {
    const { own, to } = greatest(group, (member) => area(member.own))!;
    return {
      text: `Change the colour of ${nameGroup(group.map((member) => member.own))} from ${hex(own.color)} to about ${hex(to)}.`,
      score: 'color',
      gain: sum(group, ({ match }) => 1 - match.color) / pair.matches.length,
      change: { kind: 'recolor', from: own.color, to },
      ...blocksOf(group.map(({ match }) => match)),
    };
  });
}

/** The gain in Position when these matches' candidate blocks lie at `moved`, in fractions of the page. */
function positionGain(pair: Pair, matches: Match[], moved: (box: Box) => Box): number {
  const gains = matches.map((match) => {
    const [right, down] = offsetBetween(
      moved(pair.candidate[match.candidate]!.box),
      pair.reference[match.reference]!.box,
    );
    return 1 - Math.max(Math.abs(right), Math.abs(down)) - match.position;
  });
  return sum(gains) / pair.matches.length;
}

/** Position is relative to the page, so a page of the wrong size loses on blocks that are in the right place. */
function sizeFix(pair: Pair): Fix | undefined {
  const from = pair.sizes.candidate;
  const to = { width: pair.sizes.reference.width, height: pair.sizes.reference.height };
  const scale = { width: from.width / to.width, height: from.height / to.height };
  const rescaled = (box: Box) => inPixels(box, scale);
  const textFits = pair.candidate.map(({ box }) => rescaled(box)).every(([x, y, w, h]) => x + w <= 1 && y + h <= 1);
  const gain = positionGain(pair, pair.matches, rescaled);
  if (!textFits || !(gain >= LEAST_GAIN)) return undefined;
  const [wanted, now] =
    from.width === to.width
      ? [`${to.height} px tall`, `${from.height} px`]
      : [`${to.width} × ${to.height} px`, `${from.width} × ${from.height} px`];
  const text = `Make the page ${wanted}, like the reference; it is ${now} now. Positions count relative to the page's size.`;
  return { text, score: 'position', gain, change: { kind: 'resize', to }, reference: [], candidate: [] };
}

function positionFixes(pair: Pair): Fix[] {
  const page = pair.sizes.candidate;
  const resize = sizeFix(pair);
  const misplaced = pair.matches.flatMap((match) => {
    const own = inPixels(pair.candidate[match.candidate]!.box, page);
    const target = pair.reference[match.reference]!.box;
    const by = offsetBetween(own, inPixels(target, page));
    const onceResized = offsetBetween(own, inPixels(target, pair.sizes.reference));
    // Moving a block that the page's size puts in the wrong would take it away from its true place.
    if (resize && Math.hypot(...onceResized) < Math.hypot(...by) / 2) return [];
    const axis: 0 | 1 = Math.abs(by[0]) / page.width > Math.abs(by[1]) / page.height ? 0 : 1;
    return Math.abs(by[axis]) < LEAST_MOVE ? [] : [{ match, by, axis }];
  });
  const close = (a: number, b: number) => Math.abs(a - b) <= Math.max(12, Math.abs(a) / 4) && a * b >= 0;
  const moves = groupsAroundSeeds(
    misplaced.sort((a, b) => a.match.position - b.match.position),
    (seed, other) => seed.axis === other.axis && close(seed.by[seed.axis], other.by[seed.axis]),
  ).map((group): Fix => {
    const shared = (axis: 0 | 1) => {
      const pixels = Math.round(median(group, ({ by }) => by[axis])!);
      const agreed = axis === group[0]!.axis || group.every(({ by }) => close(pixels, by[axis]));
      return agreed && Math.abs(pixels) >= LEAST_MOVE ? pixels : 0;
    };
    const by: Offset = [shared(0), shared(1)];
    const matches = group.map(({ match }) => match);
    return {
      text: `Move ${nameGroup(matches.map((match) => pair.candidate[match.candidate]!))} about ${direction(by)}.`,
      score: 'position',
      gain: positionGain(pair, matches, ([x, y, w, h]) => [x + by[0] / page.width, y + by[1] / page.height, w, h]),
      change: { kind: 'move', by },
      ...blocksOf(matches),
    };
  });
  return resize ? [resize, ...moves] : moves;
}

/** The few changes to a candidate that would gain most, largest gain first. Empty for a result without a matching. */
export function suggestFixes({ details }: PairResult): Fix[] {
  if (!details?.matching) return [];
  const pair = { ...details.matching, sizes: details };
  return [contentFixes, wordingFixes, positionFixes, colorFixes]
    .flatMap((find) => find(pair))
    .filter(({ gain }) => gain >= LEAST_GAIN)
    .sort((a, b) => b.gain - a.gain)
    .slice(0, MOST_FIXES);
}
