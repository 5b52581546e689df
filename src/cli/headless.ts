import type { Browser, JSHandle } from 'puppeteer-core';
import { serveApp } from './app-server.ts';
import { createBridge, type BridgeOptions } from './bridge.ts';
import { launchConfined } from './browser.ts';
import type { DiskCache } from './disk-cache.ts';
import { stampOf } from './disk.ts';
import type { Endpoints } from './job.ts';
import type { Entry, Report } from './outbox.ts';
import type { PageDriver, TaskName } from './page-driver.ts';
import type { Site } from './server.ts';

export interface HeadlessOptions extends BridgeOptions {
  weights?: string;
  clipThreads?: number;
  cache?: DiskCache;
}

export class BrowserStopped extends Error {}

/** No page takes this long unless the browser has stopped. */
const SILENCE_MILLISECONDS = 120_000;

type Input<Name extends TaskName> = Parameters<PageDriver[Name]>[0];
type Output<Name extends TaskName> = Awaited<ReturnType<PageDriver[Name]>>;
type News<Name extends TaskName> = Parameters<PageDriver[Name]>[1] extends Report<infer Kind> ? Kind : never;

/** The built app in a headless browser, with a way to the user's files. */
export class HeadlessApp {
  private browser?: Browser;
  private driver!: JSHandle<PageDriver>;
  private onCrash?: () => void;

  private constructor(
    private readonly site: Site,
    private readonly endpoints: Endpoints,
    private readonly cache?: DiskCache,
  ) {}

  static async start({ weights, clipThreads, cache, ...options }: HeadlessOptions): Promise<HeadlessApp> {
    const { endpoints, route } = createBridge(options);
    const weightsStamp = weights && (await stampOf(weights));
    const told = { ...endpoints, clipThreads, weightsStamp, hasCache: Boolean(cache) };
    const app = new HeadlessApp(await serveApp({ weights, route }), told, cache);
    await app.restart();
    return app;
  }

  /** One at a time. Rejects with `BrowserStopped` if the browser crashes or falls silent; `restart` it then. */
  async run<Name extends TaskName>(
    name: Name,
    input: Input<Name>,
    onNews?: (news: News<Name>) => void,
  ): Promise<Output<Name>> {
    const begin = (driver: PageDriver, ...args: [TaskName, unknown]) => driver.begin(...args);
    const take = (driver: PageDriver, recalled: Entry[]) => driver.outbox.take(recalled);
    await this.unlessStopped(this.driver.evaluate(begin, name, input));
    const recalls: Promise<Entry>[] = [];
    for (;;) {
      const recalled = await Promise.all(recalls.splice(0));
      for (const message of await this.unlessStopped(this.driver.evaluate(take, recalled))) {
        if (message.kind === 'failed') throw new Error(message.cause);
        if (message.kind === 'done') return message.value as Output<Name>;
        if (message.kind === 'news') onNews?.(message.news as News<Name>);
        else if (message.kind === 'recall') recalls.push(this.cache!.read(message.key));
        else await this.cache!.write(message);
      }
    }
  }

  /** Replaces the browser, whatever state it is in. */
  async restart(): Promise<void> {
    await this.browser?.close();
    this.browser = await launchConfined();
    const page = (await this.browser.pages())[0]!;
    page.on('error', () => this.onCrash?.());
    await page.goto(`${this.site.url}?headless`);
    const createDriver = async (endpoints: Endpoints) => new (await window.likeness()).PageDriver(endpoints);
    this.driver = await page.evaluateHandle(createDriver, this.endpoints);
  }

  async close(): Promise<void> {
    await this.browser?.close();
    await this.site.close();
  }

  private unlessStopped<T>(answer: Promise<T>): Promise<T> {
    let watchdog: NodeJS.Timeout;
    return new Promise<T>((resolve, reject) => {
      const stop = (cause: string) => reject(new BrowserStopped(cause));
      watchdog = setTimeout(stop, SILENCE_MILLISECONDS, 'It stopped the browser from answering.');
      this.onCrash = () => stop('It crashed the browser.');
      answer.then(resolve, this.onCrash);
    }).finally(() => clearTimeout(watchdog));
  }
}
