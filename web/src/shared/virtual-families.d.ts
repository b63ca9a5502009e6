/** `bayes.families`, which vite.config.ts reads at build time, so that a form shows before the core has loaded. */
declare module 'virtual:families' {
  const families: import('bayeskit').Families;
  export default families;
}
