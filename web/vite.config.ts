import { load } from 'bayeskit';
import { type Plugin, defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { embed } from './embed.plugin.ts';
import { licences, packageFinder } from './licences.plugin.ts';

/**
 * The oldest browsers that run the site, as docs/site.md states them. Syntax and CSS are lowered to these, and `lib` in
 * tsconfig.json holds the built-ins. What sets them: subgrid in Chromium, `Intl.Segmenter` in Firefox, and WebAssembly
 * SIMD and `CompressionStream` in Safari.
 */
const BROWSERS = ['chrome117', 'edge117', 'firefox125', 'safari16.4', 'ios16.4'];

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  ...['style', 'font', 'img', 'connect', 'worker', 'manifest'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The page carries its own policy, since many static hosts cannot send headers. The dev server needs inline styles. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY } }],
};

/**
 * Every browser that runs the core reads WOFF2, so KaTeX's other two formats would only be dead weight. Results are set
 * in these fonts, and must show before they arrive.
 */
const katexFonts: Plugin = {
  name: 'katex-fonts',
  enforce: 'pre',
  transform: (css, id) =>
    id.includes('katex.min.css')
      ? css
          .replace(/,url\([^)]+\) format\("(woff|truetype)"\)/g, '')
          .replaceAll('font-display:block', 'font-display:swap')
      : null,
};

/** `bayes.families` as a module. JSON has no infinity, so that passes through it as text. */
const families: Plugin = {
  name: 'families',
  resolveId: (id) => (id === 'virtual:families' ? `\0${id}` : null),
  async load(id) {
    if (id !== '\0virtual:families') return null;
    const json = JSON.stringify((await load()).families, (_, value: unknown) =>
      typeof value === 'number' && !Number.isFinite(value) ? String(value) : value,
    );
    return `export default ${json.replace(/"(-?Infinity)"/g, '$1')}`;
  },
};

export default defineConfig({
  base: './',
  worker: { format: 'es', plugins: () => [packageFinder(), families] },
  // An inlined asset is a data: URL, which the policy forbids.
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    target: BROWSERS,
  },
  plugins: [
    contentSecurityPolicy,
    katexFonts,
    licences,
    families,
    embed(BROWSERS, [families]),
    VitePWA({
      injectRegister: false,
      manifest: {
        name: 'bayeskit',
        short_name: 'bayeskit',
        theme_color: '#faf8f4',
        background_color: '#faf8f4',
        icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
      },
      workbox: {
        globPatterns: ['**/*.{html,js,css,json,svg,woff2}'],
        globIgnores: ['bayes-homework.js'],
        maximumFileSizeToCacheInBytes: 8_000_000,
        navigateFallback: null,
        // Chat programs add their own parameters to a link.
        ignoreURLParametersMatching: [/./],
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ],
});
