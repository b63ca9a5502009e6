import * as bayeskit from 'bayeskit';
import * as table from 'bayeskit/table';
import './job.cjs';
import workbook from './workbook.js';

export const outcome = globalThis.job(bayeskit, table, workbook).catch(String);
