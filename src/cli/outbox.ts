import type { Store } from '../run/cache.ts';

/** Gives the command line news, which also shows that the page is alive. */
export type Report<News> = (news: News) => void;

export interface Entry {
  key: string;
  json: string;
}

export type Message =
  | { kind: 'news'; news: unknown }
  | { kind: 'done'; value: unknown }
  | { kind: 'failed'; cause: string }
  | { kind: 'recall'; key: string }
  | ({ kind: 'keep' } & Entry);

/**
 * The page's messages, which the command line comes for. A function lent to the page for sending them would be put in
 * every frame, where a page being scored could report its own result.
 */
export class Outbox {
  /** The command line's cache. An HTTP request for each entry would take most of a cached run's time. */
  readonly store: Store = {
    get: async (key) => {
      this.post({ kind: 'recall', key });
      if (!this.#recalling.has(key)) this.#recalling.set(key, Promise.withResolvers());
      const { promise: json } = this.#recalling.get(key)!;
      // A damaged entry is as good as none.
      return json.then(JSON.parse).catch(() => undefined);
    },
    set: async (key, value) => this.post({ kind: 'keep', key, json: JSON.stringify(value) }),
  };

  readonly #waiting: Message[] = [];
  readonly #recalling = new Map<string, PromiseWithResolvers<string>>();
  #wake?: () => void;

  post(message: Message): void {
    this.#waiting.push(message);
    this.#wake?.();
  }

  /** The messages since the last call, once there are any. `recalled` answers that call's `recall`s. */
  async take(recalled: Entry[]): Promise<Message[]> {
    for (const { key, json } of recalled) {
      this.#recalling.get(key)?.resolve(json);
      this.#recalling.delete(key);
    }
    if (!this.#waiting.length) await new Promise<void>((resolve) => (this.#wake = resolve));
    return this.#waiting.splice(0);
  }
}
