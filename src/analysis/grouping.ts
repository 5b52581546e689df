import type { Box } from '../render/capture.ts';
import { gapBetween, type Offset } from './block-geometry.ts';

/** Blocks with at most this many pixels between them, across and down, read as one part of the page. */
const NEIGHBOUR_GAP: Offset = [80, 40];

/** Splits items into groups that are connected by `linked`. */
function connectedGroups<T>(items: T[], linked: (a: T, b: T) => boolean): T[][] {
  const rest = new Set(items);
  const groups: T[][] = [];
  for (const seed of rest) {
    rest.delete(seed);
    const group = [seed];
    for (const member of group) {
      for (const other of rest) if (linked(member, other) && rest.delete(other)) group.push(other);
    }
    groups.push(group);
  }
  return groups;
}

/** Groups each item with the first that it is like, so that no chain of small steps joins unlike items. */
export function groupsAroundSeeds<T>(items: T[], alike: (seed: T, other: T) => boolean): T[][] {
  const groups: T[][] = [];
  for (const item of items) {
    const group = groups.find(([seed]) => alike(seed!, item));
    if (group) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

export function neighbourhoods<T>(items: T[], pixelBox: (item: T) => Box): T[][] {
  const placed = items.map((item) => ({ item, box: pixelBox(item) }));
  return connectedGroups(placed, (a, b) => {
    const [across, down] = gapBetween(a.box, b.box);
    return across <= NEIGHBOUR_GAP[0] && down <= NEIGHBOUR_GAP[1];
  }).map((group) => group.map(({ item }) => item));
}
