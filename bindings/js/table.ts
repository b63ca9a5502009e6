export { BayesError } from './error.js';
