import { Core, type Exports } from './core.js';
import { BayesError, inLanguage, typeName, wrongType } from './error.js';
import { asksForChinese, inCallersLanguage, splitLanguage } from './language.js';
import { type Code, compile } from './wasm.js';
import type { Language } from './wording.js';

export interface LoadOptions {
  /** The package's `.wasm` file, compiled, for hosts that forbid compiling bytes. Only the first `load` uses it. */
  module?: WebAssembly.Module;
  /** The language of the errors of `load` itself. Other calls take their own. */
  language?: Language;
}

/** @internal */
export interface EmbeddedModule {
  instantiate: (settings: {
    instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void;
  }) => Promise<Exports>;
  code: Code;
}

// A module with one function whose local variable is a SIMD vector.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];
const OLDEST_HOSTS = 'Chrome 110, Firefox 115, Safari 16.4, Node 20.19';

function loadFailure(cause: unknown): BayesError {
  if (
    typeof WebAssembly !== 'object' ||
    typeof DecompressionStream !== 'function' ||
    !WebAssembly.validate(new Uint8Array(SIMD_PROBE))
  ) {
    return new BayesError('unsupported-platform', [
      `bayeskit needs WebAssembly SIMD: ${OLDEST_HOSTS}, or later.`,
      `bayeskit 需要 WebAssembly SIMD：${OLDEST_HOSTS} 或更高版本。`,
    ]);
  }
  return new BayesError('load-failed', [
    `bayeskit could not start its WebAssembly (${String(cause)}). Under a content security policy, allow 'wasm-unsafe-eval'; ` +
      'where bytes may not be compiled, pass load({ module }) with the .wasm file of the same entry and version.',
    `bayeskit 无法启动 WebAssembly（${String(cause)}）。若有内容安全策略，请允许 'wasm-unsafe-eval'；` +
      '若环境禁止编译字节，请用 load({ module }) 传入同一入口、同一版本的 .wasm 文件。',
  ]);
}

async function start({ instantiate, code }: EmbeddedModule, compiled?: WebAssembly.Module): Promise<Core> {
  const module = compiled ?? (await compile(code));
  return new Promise((resolve, reject) => {
    instantiate({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
    })
      .then((exports) => resolve(new Core(exports)))
      .catch(reject);
  });
}

function moduleOf(options?: LoadOptions): WebAssembly.Module | undefined {
  const { module, ...others } = splitLanguage(options)[0] ?? {};
  const [option] = Object.keys(others);
  if (option) {
    const words = [
      `${option} is not an option of load, which takes module and language.`,
      `${option} 不是 load 的选项。可用的选项有：module、language。`,
    ] as const;
    throw new BayesError('unknown-option', words, { option });
  }
  if (module && typeName(module) !== 'WebAssembly.Module')
    throw wrongType('module', ['a WebAssembly.Module', ' WebAssembly.Module'], module);
  return module;
}

/** @internal An entry's `load`, which starts the module once however often it is called. */
export function loader<Api>(
  embedded: EmbeddedModule,
  createApi: (core: Core) => Api,
): (options?: LoadOptions) => Promise<Api> {
  let loading: Promise<Api> | undefined;
  return async (options) => {
    try {
      const module = moduleOf(options);
      loading ??= start(embedded, module).then((core) => inCallersLanguage(createApi(core)));
      return await loading.catch((cause: unknown) => {
        loading = undefined;
        throw loadFailure(cause);
      });
    } catch (error) {
      throw inLanguage(error, asksForChinese(options));
    }
  };
}
