import { messageOf } from '../errors.ts';
import { hashOf } from '../hash.ts';
import type { ScoreKey } from '../metrics/catalog.ts';
import { metricsFor } from '../metrics/index.ts';
import type { CapturedPage, DirectMetric, EmbeddingMetric, Measured, Pair } from '../metrics/metric.ts';
import type { PageDetails, PairDetails, PairResult } from '../results/format.ts';
import type { Cache } from './cache.ts';
import { cosine, type Embeddings, type QueuedEmbedding } from './embeddings.ts';
import { Scorecard } from './scorecard.ts';

type PairId = Pick<PairResult, 'system' | 'page'>;

const onlyAPicture = (side: string) => `The ${side} is a picture, and this score needs its HTML.`;

function detailsOf({ width, height, blocks, complexity }: CapturedPage): PageDetails {
  return { width, height, blocks, ...(complexity && { complexity }) };
}

/** Pixels are not cached, so what is measured in them is: both pages would otherwise be drawn again. */
async function measure(metric: DirectMetric, pair: Pair, fromPixels?: Cache<Measured>): Promise<Measured> {
  if (!fromPixels || metric.needs !== 'pixels') return metric.measure(pair);
  const key = await hashOf(LIKENESS_VERSION, metric.keys, pair.reference.key, pair.candidate.key);
  return fromPixels.getOrMake(key, () => metric.measure(pair));
}

/** The scoring of one captured pair. It keeps no pixels, so it may wait long for CLIP. */
export class Measurement {
  private readonly card: Scorecard;
  private readonly notes: string[];
  private readonly details: PairDetails;
  private readonly rasteriser: PairResult['rasteriser'];
  private readonly embedded: Promise<void>[] = [];
  private toEmbed: EmbeddingMetric[] = [];

  constructor(
    private readonly id: PairId,
    private readonly keys: ScoreKey[],
    { reference, candidate }: Pair,
    notes: string[],
  ) {
    this.card = new Scorecard(metricsFor(keys).filter((metric) => metric.kind === 'combined'));
    this.details = { reference: detailsOf(reference), candidate: detailsOf(candidate) };
    this.rasteriser = candidate.rasteriser ?? reference.rasteriser ?? undefined;
    this.notes = [
      ...notes,
      ...reference.notes.map((note) => `Reference: ${note}`),
      ...candidate.notes.map((note) => `Candidate: ${note}`),
    ];
  }

  get awaitsClip(): boolean {
    return this.toEmbed.length > 0;
  }

  result(): PairResult {
    const { id, rasteriser, notes, details } = this;
    return { ...id, status: 'scored', ...this.card.read(this.keys), notes, rasteriser, details };
  }

  /** Computes every score that needs no model. `clipObstacle` says why those that do cannot follow. */
  async measureDirectly(pair: Pair, fromPixels?: Cache<Measured>, clipObstacle?: string): Promise<void> {
    const pictureSide = (['reference', 'candidate'] as const).find((side) => pair[side].rasteriser === null);
    for (const metric of metricsFor(this.keys)) {
      if (metric.kind === 'combined') continue;
      if (pictureSide && metric.needs !== 'pixels') {
        this.card.withhold(metric.keys, 'not-applicable', onlyAPicture(pictureSide));
      } else if (metric.kind === 'direct') {
        await this.attempt(metric.keys, async () => {
          const { scores, notes = [], details } = await measure(metric, pair, fromPixels);
          this.card.enter(scores);
          this.notes.push(...notes);
          Object.assign(this.details, details);
        });
      } else if (clipObstacle) {
        this.card.withhold(metric.keys, 'not-available', clipObstacle);
      } else {
        this.card.withhold(metric.keys, 'pending', 'CLIP is still working on this pair.');
        this.toEmbed.push(metric);
      }
    }
  }

  /** Makes CLIP's pictures and queues them. */
  async queueEmbeddings(pair: Pair, embeddings: Embeddings, signal: AbortSignal): Promise<void> {
    for (const metric of this.toEmbed) {
      await this.attempt(metric.keys, async () => {
        const pictures = await metric.pictures(pair);
        this.compareLater(
          metric.keys[0],
          await Promise.all(pictures.map((picture) => embeddings.queue(picture, signal))),
        );
      });
    }
  }

  async finished(): Promise<void> {
    await Promise.all(this.embedded);
  }

  // A method of its own, so that the waiting closure holds nothing of the pair.
  private compareLater(key: ScoreKey, queued: QueuedEmbedding[]): void {
    const comparison = this.attempt([key], async () => {
      const [reference, candidate] = await Promise.all(queued.map(({ vector }) => vector));
      this.card.enter({ [key]: cosine(reference!, candidate!) });
    });
    this.embedded.push(comparison);
  }

  /** A fault of ours is not the candidate's, so it gives no score rather than a 0. */
  private async attempt(keys: ScoreKey[], work: () => Promise<void>): Promise<void> {
    await work().catch((error: unknown) => this.card.withhold(keys, 'not-available', messageOf(error)));
  }
}

/** The result of a pair with a page that is missing, or that `failure` is about. */
export function unscoredResult(
  id: PairId,
  keys: ScoreKey[],
  failure?: PairResult['failure'],
  referenceIsPicture = false,
): PairResult {
  const reason = failure
    ? `The ${failure.side} failed. ${failure.cause}`
    : 'This system has no page for this reference.';
  const card = new Scorecard();
  card.withhold(keys, 'not-available', reason);
  const needsMarkup = (key: ScoreKey) =>
    metricsFor([key]).some((metric) => metric.kind !== 'combined' && metric.needs !== 'pixels');
  if (referenceIsPicture) card.withhold(keys.filter(needsMarkup), 'not-applicable', onlyAPicture('reference'));
  return {
    ...id,
    status: failure ? 'failed' : 'missing',
    ...(failure && { failure }),
    ...card.read(keys),
    notes: [reason],
  };
}
