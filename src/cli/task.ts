import { messageOf } from '../errors.ts';

/** Gives the command line news, which also shows that the page is alive. */
export type Report<News> = (news: News) => void;

export type TaskMessage =
  { kind: 'news'; news: unknown } | { kind: 'done'; value: unknown } | { kind: 'failed'; cause: string };

/**
 * Work under way in the page, whose messages the command line comes for. A function lent to the page for sending them
 * would be put in every frame, where a page being scored could report its own result.
 */
export class Task {
  readonly #waiting: TaskMessage[] = [];
  #wake?: () => void;

  constructor(work: (report: Report<unknown>) => Promise<unknown>) {
    work((news) => this.#post({ kind: 'news', news })).then(
      (value) => this.#post({ kind: 'done', value }),
      (error: unknown) => this.#post({ kind: 'failed', cause: messageOf(error) }),
    );
  }

  /** The messages since the last call, once there are any. */
  async take(): Promise<TaskMessage[]> {
    if (!this.#waiting.length) await new Promise<void>((resolve) => (this.#wake = resolve));
    return this.#waiting.splice(0);
  }

  #post(message: TaskMessage): void {
    this.#waiting.push(message);
    this.#wake?.();
  }
}
