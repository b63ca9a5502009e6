// <bayes-homework>, built into one classic script. docs/embedding.md describes it.
import { type AssignmentDraft, type Problem, load } from 'bayeskit';
import { render } from 'preact';
import type { Ask } from '../../shared/bayes';
import { Host } from '../exercise/host';
import { Embedded } from './Embedded';
import { addStyles } from './styles';

/** On the page's own thread: a script from another origin may not start a worker, and an exercise is small. */
const ask: Ask = async (name, ...args) => ((await load())[name] as (...args: unknown[]) => never)(...args);

let styles: CSSStyleSheet | undefined;

class BayesHomework extends HTMLElement {
  static observedAttributes = ['theme', 'seed', 'help', 'lang', 'scorm'];

  readonly #root = this.attachShadow({ mode: 'open' });
  #problem: Problem | AssignmentDraft | null = null;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [(styles ??= addStyles())];
    // A page may have set the property before this script arrived.
    if (Object.hasOwn(this, 'problem')) {
      this.#problem = this.problem;
      Reflect.deleteProperty(this, 'problem');
    }
    // To the page, typing in here is a key pressed on the element itself, which its shortcuts would take.
    for (const type of ['keydown', 'keypress', 'keyup']) {
      this.#root.addEventListener(type, (event) => {
        if ((event.target as Element).matches('input, select')) event.stopPropagation();
      });
    }
    new MutationObserver(() => this.#draw()).observe(this, { childList: true, subtree: true, characterData: true });
  }

  /** A problem or an assignment, in place of the JSON inside the element. */
  get problem() {
    return this.#problem;
  }

  set problem(problem) {
    this.#problem = problem;
    this.#draw();
  }

  connectedCallback() {
    // Until the page has been parsed, the JSON inside may be missing or cut short.
    if (document.readyState === 'loading') addEventListener('DOMContentLoaded', () => this.#draw(), { once: true });
    this.#draw();
  }

  attributeChangedCallback() {
    this.#draw();
  }

  disconnectedCallback() {
    render(null, this.#root);
  }

  #draw() {
    if (!this.isConnected || document.readyState === 'loading') return;
    const tag = this.closest('[lang]')?.getAttribute('lang') || navigator.language;
    const json = this.#problem
      ? JSON.stringify(this.#problem)
      : (this.querySelector('script[type="application/json"]')?.textContent ?? '');
    render(
      <Host.Provider value={{ ask, language: /^zh\b/i.test(tag) ? 'zh' : 'en' }}>
        <Embedded
          json={json}
          theme={this.getAttribute('theme')}
          seed={this.getAttribute('seed')}
          help={this.getAttribute('help')}
          id={this.id}
          scorm={this.hasAttribute('scorm')}
          onMarks={(detail) => this.dispatchEvent(new CustomEvent('bayes-check', { detail, bubbles: true }))}
        />
      </Host.Provider>,
      this.#root,
    );
  }
}

if (!customElements.get('bayes-homework')) customElements.define('bayes-homework', BayesHomework);
