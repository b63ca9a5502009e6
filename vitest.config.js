import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.js'],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // Node loads the built package itself, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
  },
});
