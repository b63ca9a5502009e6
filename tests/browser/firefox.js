// Playwright drives only its own build of Firefox, so the system's is driven by Puppeteer.
import { launch } from 'puppeteer-core';
import { onTestFinished } from 'vitest';
import { firefox } from '../../tools/setup.mjs';

/** With the test's own server, on this port, as its proxy, Firefox reaches nothing else. */
export const proxyPreferences = (port) => ({
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
});

/** A Puppeteer page, for as long as the test runs. */
export async function firefoxPage(site) {
  const port = Number(new URL(site.address).port);
  const browser = await launch({
    browser: 'firefox',
    executablePath: await firefox(),
    timeout: 120_000,
    extraPrefsFirefox: { 'intl.accept_languages': 'en-GB', ...proxyPreferences(port) },
  });
  onTestFinished(() => browser.close());
  return browser.newPage();
}
