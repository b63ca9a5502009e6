// Installs what the other scripts need: npm dependencies, conda-forge environments and browsers.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ToolError, announce, cache, findProgram, root, run, runLocal } from './shell.mjs';

const TOOLCHAIN = [
  'emscripten=4.0.9',
  'cmake=4',
  'ninja=1',
  'catch2=3.16',
  'libboost-headers=1.91',
  'fast_float=8.1',
  'clang-tools=21',
  'compiler-rt=21',
  'pigz=2',
];

/** Stops on a system or a Node that cannot run these scripts, and says what to do. */
export function checkHost() {
  if (!['linux', 'darwin'].includes(process.platform)) {
    throw new ToolError(
      `bayeskit builds on Linux and macOS, and this is ${process.platform}. On Windows, clone and build it inside WSL: ` +
        'https://learn.microsoft.com/windows/wsl/install\nThe tarball that `npm pack` makes there installs on any system.',
    );
  }
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (!(major >= 24 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)))
    throw new ToolError('bayeskit needs Node 20.19, 22.12, or 24 and later: https://nodejs.org');
}

/** @param {string | Buffer} content */
export const digest = (content) => createHash('sha256').update(content).digest('hex').slice(0, 16);

/**
 * Installs a folder's locked npm dependencies, unless they are there already.
 * @param {string} [folder]
 */
export async function installDependencies(folder = root) {
  const stamp = join(folder, 'node_modules', `.lock-${digest(readFileSync(join(folder, 'package-lock.json')))}`);
  if (existsSync(stamp)) return;
  // While npm itself is installing this folder, it has just laid them out.
  const installing = folder === root && ['install', 'ci'].includes(process.env.npm_command ?? '');
  if (!installing || !existsSync(join(folder, 'node_modules/binaryen'))) {
    announce('Installing npm dependencies');
    await run('npm', ['ci', '--ignore-scripts', '--include=dev', '--no-dry-run'], { cwd: folder });
  }
  writeFileSync(stamp, '');
}

/**
 * The prefix of a cached conda-forge environment, created on first use.
 * @param {string} name
 * @param {string[]} packages
 * @param {(prefix: string) => void} [finish] completes the environment before it counts as ready
 */
async function condaEnvironment(name, packages, finish) {
  const prefix = join(cache, `${name}-${digest(packages.join())}`);
  const stamp = join(prefix, '.ready');
  if (existsSync(stamp)) return prefix;
  const client = findProgram('micromamba', 'mamba', 'conda');
  if (!client) {
    throw new ToolError(
      'bayeskit needs micromamba, mamba or conda on PATH to fetch its tools. Install one and run this again:\n' +
        'https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
    );
  }
  announce(`Installing the ${name} from conda-forge into ${prefix} (once)`);
  rmSync(prefix, { recursive: true, force: true });
  mkdirSync(cache, { recursive: true });
  await run(client, ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages]);
  finish?.(prefix);
  writeFileSync(stamp, '');
  return prefix;
}

/** @param {string} prefix */
function completeToolchain(prefix) {
  // Emscripten 4.0.9 needs Binaryen 123 and conda-forge pairs it with 117, so npm supplies the optimisers.
  mkdirSync(join(prefix, 'binaryen/bin'), { recursive: true });
  for (const tool of ['wasm-opt', 'wasm-metadce']) {
    cpSync(join(root, 'node_modules/binaryen/bin', tool), join(prefix, 'binaryen/bin', tool));
  }
  cpSync(join(root, 'node_modules/binaryen/bin/package.json'), join(prefix, 'binaryen/bin/package.json'));
  symlinkSync(join(prefix, 'bin/wasm-emscripten-finalize'), join(prefix, 'binaryen/bin/wasm-emscripten-finalize'));
}

/** The C++ toolchain, and the environment variables that its programs need. */
export async function toolchain() {
  const prefix = await condaEnvironment('toolchain', TOOLCHAIN, completeToolchain);
  const env = {
    ...process.env,
    PATH: [join(prefix, 'bin'), process.env.PATH].join(delimiter),
    EM_BINARYEN_ROOT: join(prefix, 'binaryen'),
  };
  return { prefix, env };
}

/** A Python with the libraries that fixtures and benchmarks compare against. */
export async function python() {
  return join(await condaEnvironment('peers', ['scikit-learn=1.9', 'scipy', 'sympy', 'pandas']), 'bin/python');
}

/** The path of a Chromium, installed first if there is none. */
export async function chromium() {
  const find = () => process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (!find() && process.getuid?.() === 0 && findProgram('apt-get')) await installDebianPackage('chromium');
  const found = find();
  if (found) return found;
  const downloaded = (await import('playwright-core')).chromium.executablePath();
  if (!existsSync(downloaded)) await runLocal('playwright-core', ['install', '--no-shell', 'chromium']);
  return downloaded;
}

/**
 * @param {string} name
 * @param {string[]} [options]
 */
async function installDebianPackage(name, options = []) {
  announce(`Installing ${name}`);
  await run('apt-get', ['update', '-qq']);
  await run('apt-get', ['install', '-y', '-qq', ...options, name], {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** The path of a Firefox, installed first if there is none. */
export async function firefox() {
  const find = () => process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox');
  if (!find() && process.getuid?.() === 0 && findProgram('apt-get')) await installDebianPackage('firefox-esr');
  const found = find();
  if (!found) throw new ToolError('The package tests need Firefox. Install it, or set FIREFOX to its path.');
  return found;
}

/** The path of a pdfLaTeX, installed first if there is none. */
export async function pdflatex() {
  if (!findProgram('pdflatex') && process.getuid?.() === 0 && findProgram('apt-get'))
    await installDebianPackage('texlive-latex-base', ['--no-install-recommends']);
  const found = findProgram('pdflatex');
  if (!found) throw new ToolError('The tests of exported LaTeX need pdflatex. Install TeX Live, or its base package.');
  return found;
}
