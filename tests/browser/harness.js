// Serves the built site as a static host would, under a sub-path, and opens it in Chromium.
import AxeBuilder from '@axe-core/playwright';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const DIST = new URL('../../web/dist/', import.meta.url);
const SUB_PATH = '/courses/ml/';
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
};

export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true };

/** `pages` are further files by name, such as a course page that embeds something. */
export async function serve(pages = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const name = pathname.slice(SUB_PATH.length) || 'index.html';
    const body =
      pathname.startsWith(SUB_PATH) && (pages[name] ?? (await readFile(new URL(`./${name}`, DIST)).catch(() => null)));
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(name)] ?? 'application/octet-stream' });
    response.end(body || '');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * Call it once in a test file. `site.visit('#/classify', contextOptions)` gives a page in a fresh browser profile, and
 * fails the test on an uncaught error, a logged error (which a breach of the content security policy is) or a request
 * that leaves the site.
 */
export function useSite(pages) {
  let host, browser;
  beforeAll(async () => {
    host = await serve(pages);
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  });
  afterAll(async () => {
    await browser?.close();
    host?.close();
  });
  return {
    get address() {
      return host.address;
    },
    async visit(path = '', { before, waitUntil, ...options } = {}) {
      const context = await browser.newContext({
        viewport: { width: 1440, height: 900 },
        locale: 'en-GB',
        serviceWorkers: 'block',
        permissions: ['clipboard-read', 'clipboard-write'],
        ...options,
      });
      const faults = [];
      context.on('weberror', (error) => faults.push(String(error.error())));
      context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      context.on('request', (request) => {
        if (!request.url().replace('blob:', '').startsWith(new URL(host.address).origin)) faults.push(request.url());
      });
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      const page = await context.newPage();
      await before?.(page);
      await page.goto(new URL(path, host.address).href, { waitUntil });
      return page;
    },
  };
}

/** Retries until the assertion holds: `await eventually(() => page.title()).toBe(…)`. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 50 });

/** The text of each match, with white space collapsed. A fraction reads as `4/45`. */
export const textsOf = async (locator) =>
  (await locator.allTextContents()).map((text) => text.replace(/\s+/g, ' ').trim());

export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Pastes into whatever has the focus. */
export async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+V');
}

/** Presses a button and gives the file that it downloads. */
export async function downloadFrom(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
}

/** Presses a button and gives it files, each `{ name, text }`. */
export async function uploadTo(page, name, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, name)]);
  await chooser.setFiles(
    files.map((file) => ({ name: file.name, mimeType: 'text/plain', buffer: Buffer.from(file.text) })),
  );
}

export async function shareLink(page) {
  await press(page, 'Share');
  const link = await page.getByRole('dialog').getByRole('textbox').inputValue();
  await page.keyboard.press('Escape');
  return link;
}

/** No violation that axe knows, and nothing that makes the page scroll sideways. */
export async function expectAccessible(page) {
  // Preloading fetches style sheets from within the page, for rules that are off by default.
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).setLegacyMode().analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
