/** A WebAssembly module, as tools/package.mjs puts it in a bundle. */
declare module '#wasm/*' {
  const code: import('./wasm.js').Code;
  export default code;
}

/** The same with Emscripten's glue. */
declare module '#core/*' {
  const embedded: import('./loader.js').EmbeddedModule;
  export default embedded;
}
