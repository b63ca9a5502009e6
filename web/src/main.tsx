import 'katex/dist/katex.min.css';
import { render } from 'preact';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/maths.css';
import { App } from './shell/App';
import { followAddress } from './shell/route';

render(<App />, document.getElementById('app')!);
void followAddress();
addEventListener('hashchange', () => void followAddress());

// The copy for offline use is fetched last, so that it does not hold up the first result.
if (import.meta.env.PROD && 'serviceWorker' in navigator) {
  setTimeout(() => void navigator.serviceWorker.register('./sw.js').catch(console.warn), 1000);
}
