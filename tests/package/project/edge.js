// A Cloudflare Worker. It does the job in a request, since a Worker may not wait for anything as it starts.
import * as bayeskit from 'bayeskit';
import * as table from 'bayeskit/table';
import './job.cjs';
import workbook from './workbook.js';

export default {
  fetch: async () => new Response(await globalThis.job(bayeskit, table, workbook).catch(String)),
};
