/** Emscripten's glue and the module's bytes, which tools/package.mjs joins. */
declare module '#core/*' {
  const embedded: import('./core.js').EmbeddedModule;
  export default embedded;
}
