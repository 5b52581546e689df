import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'puppeteer-core';
import { messageOf } from '../errors.ts';
import { cacheFolder } from './disk.ts';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const INSTALL_PATHS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

const ARGUMENTS = [
  '--site-per-process',
  // Older browsers ignore the allowlist, so the browser itself is also kept from every other host.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--no-proxy-server',
  '--disable-quic',
  '--enable-unsafe-webgpu',
  // The address bar's pop-ups, which take a second of processor time to load although nobody sees them.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  // Chromium's own process sandbox does not start as root, nor in most containers.
  '--no-sandbox',
];

export function pathsOnPath(names: string[]): string[] {
  const folders = (process.env['PATH'] ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).filter((path) => existsSync(path));
}

async function downloadedChromium(): Promise<string> {
  const browsers = await import('@puppeteer/browsers');
  const cacheDir = join(cacheFolder(), 'browsers');
  const kept = (await browsers.getInstalledBrowsers({ cacheDir })).find(({ executablePath }) =>
    existsSync(executablePath),
  );
  if (kept) return kept.executablePath;
  console.error(`No Chromium found; downloading one, once, to ${cacheDir}`);
  try {
    const buildId = await browsers.resolveBuildId(
      browsers.Browser.CHROME,
      browsers.detectBrowserPlatform()!,
      browsers.BrowserTag.STABLE,
    );
    return (await browsers.install({ browser: browsers.Browser.CHROME, buildId, cacheDir })).executablePath;
  } catch (cause) {
    const remedy = 'Install Chrome or Chromium, or set LIKENESS_CHROMIUM.';
    throw new Error(`No Chromium could be found or downloaded (${messageOf(cause)}). ${remedy}`, { cause });
  }
}

/** The browser named by `LIKENESS_CHROMIUM`, else an installed one, else a downloaded one. */
export async function findChromium(): Promise<string> {
  const chosen = process.env['LIKENESS_CHROMIUM'];
  if (chosen && !existsSync(chosen)) throw new Error(`LIKENESS_CHROMIUM names ${chosen}, which does not exist.`);
  return chosen || ([...pathsOnPath(PROGRAM_NAMES), ...INSTALL_PATHS].find(existsSync) ?? downloadedChromium());
}

/** A headless browser that reaches only this machine. */
export async function launchConfined(): Promise<Browser> {
  const { defaultArgs, launch } = await import('puppeteer-core');
  return launch({
    executablePath: await findChromium(),
    ignoreDefaultArgs: true,
    // Puppeteer would keep sandboxed frames in the page's process, where one's endless loop stops the scorer too.
    args: defaultArgs({ args: [...ARGUMENTS] }).map((argument) => argument.replace(',IsolateSandboxedIframes', '')),
    pipe: true,
    // A watched network would be sent every image's URL, and keep it. Ours hold whole pages.
    networkEnabled: false,
    issuesEnabled: false,
    protocolTimeout: 0,
  });
}
