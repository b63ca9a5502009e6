// Runs in a page, which starts it again as a worker.
import './job.cjs';
import * as table from './node_modules/bayeskit/dist/browser/table.js';
import * as bayeskit from './node_modules/bayeskit/dist/esm/index.js';
import workbook from './workbook.js';

const outcome = await globalThis.job(bayeskit, table, workbook).catch(String);
if (globalThis.document) {
  new Worker(import.meta.url, { type: 'module' }).onmessage = ({ data }) => {
    document.body.textContent = JSON.stringify([outcome, data]);
    navigator.sendBeacon('/outcome', document.body.textContent);
  };
} else {
  postMessage(outcome);
}
