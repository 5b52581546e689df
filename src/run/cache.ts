import { LRUCache } from 'lru-cache';
import { Packed } from '../packed.ts';

/** Somewhere that outlasts the page, for JSON values. */
export interface Store {
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
}

/** Recent values in memory, in front of an optional store. */
export class Cache<Value extends object> {
  private readonly recent: LRUCache<string, Packed<Value>>;

  constructor(
    capacity: number,
    private readonly store?: Store,
  ) {
    this.recent = new LRUCache({ max: capacity });
  }

  async get(key: string): Promise<Value | undefined> {
    const packed = this.recent.get(key);
    if (packed) return packed.unpack();
    const value = (await this.store?.get(key)) as Value | undefined;
    if (value) this.recent.set(key, new Packed(value));
    return value;
  }

  async getOrMake(key: string, make: () => Promise<Value>): Promise<Value> {
    const known = await this.get(key);
    if (known) return known;
    const value = await make();
    await this.set(key, value);
    return value;
  }

  async set(key: string, value: Value): Promise<void> {
    this.recent.set(key, new Packed(value));
    await this.store?.set(key, value);
  }
}
