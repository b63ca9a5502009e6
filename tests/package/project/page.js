import { outcome } from './main.js';

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
const inWorker = new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => resolve(`The worker failed: ${message}`);
});
Promise.all([outcome, inWorker]).then((outcomes) => (document.body.textContent = JSON.stringify(outcomes)));
