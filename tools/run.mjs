// The steps behind the npm commands. Usage: node tools/run.mjs <step> [--quick] [arguments of the step]
//
// package.json runs `package` on `prepack` for a tarball, and on `postprepare` for a clone or an install from git. It has no
// `prepare`, which npm takes for an install script of the tarball and warns of.
import { testCore } from './cmake.mjs';
import { coverage } from './coverage.mjs';
import { fuzz } from './fuzz.mjs';
import { eslint, format, tidy, typeCheck } from './lint.mjs';
import { buildPackage } from './package.mjs';
import { checkHost, chromium, installDependencies, python, toolchain } from './setup.mjs';
import { ToolError, announce, run, runLocal } from './shell.mjs';

const [name = '', ...words] = process.argv.slice(2);
const quick = words.includes('--quick');
const args = words.filter((word) => word !== '--quick');

const packageStep = () => buildPackage({ quick });

async function build() {
  await packageStep();
  announce('Building the site');
  await runLocal('vite', ['build', 'web']);
}

/** @param {string[]} filters */
async function vitest(filters) {
  announce('Running the API, browser and package tests');
  await runLocal('vitest', ['run', ...filters], { CHROMIUM: await chromium() });
}

/** @type {Record<string, () => Promise<void>>} */
const steps = {
  package: packageStep,
  build,
  async start() {
    await build();
    await runLocal('vite', ['preview', 'web', ...args]);
  },
  format: () => format({ write: true }),
  tidy: () => tidy(args),
  eslint: () => eslint(args),
  types: typeCheck,
  core: () => testCore(args),
  coverage: () => coverage(args),
  fuzz: () => fuzz(args),
  vitest: () => vitest(args),
  python: async () => run(await python(), args, { stdio: 'inherit' }),
  async test() {
    await format({ write: false });
    await build();
    await typeCheck();
    await eslint([]);
    await testCore([]);
    await vitest([]);
    await tidy([]);
  },
  async bench() {
    await packageStep();
    await run(process.execPath, ['tests/bench/run.mjs', ...args], { stdio: 'inherit' });
  },
};

try {
  const step = steps[name];
  if (!step) throw new ToolError(`Choose a step: ${Object.keys(steps).join(', ')}`);
  checkHost();
  await installDependencies();
  await toolchain();
  await step();
} catch (error) {
  console.error(error instanceof ToolError ? `\n${error.message}` : error);
  process.exitCode = 1;
}
