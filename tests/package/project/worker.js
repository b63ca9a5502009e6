import { outcome } from './main.js';

outcome.then((text) => postMessage(text));
