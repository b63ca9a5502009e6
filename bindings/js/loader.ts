import { Core, type EmbeddedModule } from './core.js';
import { BayesError, typeName, wrongType } from './error.js';
import { inCallersLanguage } from './language.js';

export interface LoadOptions {
  /** The package's `.wasm` file, compiled, for hosts that forbid compiling bytes. Only the first `load` uses it. */
  module?: WebAssembly.Module;
}

// A module with one function whose local variable is a SIMD vector.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

function loadFailure(cause: unknown): BayesError {
  if (
    typeof WebAssembly !== 'object' ||
    typeof DecompressionStream !== 'function' ||
    !WebAssembly.validate(new Uint8Array(SIMD_PROBE))
  ) {
    return new BayesError(
      'unsupported-platform',
      'bayeskit needs WebAssembly SIMD: Chrome 95, Firefox 113, Safari 16.4, Node 20, or later.',
    );
  }
  return new BayesError(
    'load-failed',
    `bayeskit could not start its WebAssembly (${String(cause)}). Under a content security policy, allow 'wasm-unsafe-eval'; ` +
      'where bytes may not be compiled, pass load({ module }) with the .wasm file of the same entry and version.',
  );
}

async function inflate({ deflated, size }: EmbeddedModule): Promise<Uint8Array<ArrayBuffer>> {
  const characters = atob(deflated);
  const packed = new Uint8Array(characters.length);
  for (let i = 0; i < packed.length; i++) packed[i] = characters.charCodeAt(i);
  // A Response would gather the stream in one call, but the first one costs Node more than all the rest of loading.
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const bytes = new Uint8Array(size);
  for (let at = 0, part; (part = (await reader.read()).value); at += part.length) bytes.set(part, at);
  return bytes;
}

async function start(embedded: EmbeddedModule, compiled?: WebAssembly.Module): Promise<Core> {
  const { instantiate } = embedded;
  const module = compiled ?? (await WebAssembly.compile(await inflate(embedded)));
  return new Promise((resolve, reject) => {
    instantiate({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
    })
      .then((exports) => resolve(new Core(exports)))
      .catch(reject);
  });
}

/** @internal An entry's `load`, which starts the module once however often it is called. */
export function loader<Api>(
  embedded: EmbeddedModule,
  createApi: (core: Core) => Api,
): (options?: LoadOptions) => Promise<Api> {
  let loading: Promise<Api> | undefined;
  return async (options) => {
    const { module, ...others } = options ?? {};
    const [unknown] = Object.keys(others);
    if (unknown)
      throw new BayesError('unknown-option', `${unknown} is not an option of load, which takes only module.`, {
        option: unknown,
      });
    if (module && typeName(module) !== 'WebAssembly.Module') throw wrongType('module', 'a WebAssembly.Module', module);
    return (loading ??= start(embedded, module).then(
      (core) => inCallersLanguage(createApi(core)),
      (cause: unknown) => {
        loading = undefined;
        throw loadFailure(cause);
      },
    ));
  };
}
