// The element's look. Sheets and fonts are made by script from bytes in this file, so the page's content security
// policy need allow neither, and nothing else is fetched.
import main from 'katex/dist/fonts/KaTeX_Main-Regular.woff2?inline';
import italic from 'katex/dist/fonts/KaTeX_Math-Italic.woff2?inline';
import size1 from 'katex/dist/fonts/KaTeX_Size1-Regular.woff2?inline';
import size2 from 'katex/dist/fonts/KaTeX_Size2-Regular.woff2?inline';
import size3 from 'katex/dist/fonts/KaTeX_Size3-Regular.woff2?inline';
import size4 from 'katex/dist/fonts/KaTeX_Size4-Regular.woff2?inline';
import katex from 'katex/dist/katex.min.css?raw';
import base from '../../styles/base.css?raw';
import controls from '../../styles/controls.css?raw';
import maths from '../../styles/maths.css?raw';
import tokens from '../../styles/tokens.css?raw';
import exercise from '../exercise/exercise.css?raw';
import own from './embed.css?raw';

const FONTS = { Main: main, Math: italic, Size1: size1, Size2: size2, Size3: size3, Size4: size4 };

/** Fonts belong to the document, so they get names that cannot clash with a KaTeX of the page's own. */
const FAMILY = 'bayeskit_';

/** For Safari 16 and others without `light-dark()`, which would leave every colour unset. */
const lightTokens = tokens.replace(/light-dark\((#\w+), #\w+\)/g, '$1');

export function addStyles(): CSSStyleSheet {
  for (const [name, dataUrl] of Object.entries(FONTS)) {
    const bytes = Uint8Array.from(atob(dataUrl.split(',')[1]), (character) => character.charCodeAt(0));
    document.fonts.add(new FontFace(FAMILY + name, bytes, { style: name === 'Math' ? 'italic' : 'normal' }));
  }
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    [katex, lightTokens, `@supports (color: light-dark(red, red)) {${tokens}}`, base, controls, maths, exercise, own]
      .join('\n')
      .replace(/@font-face\s*{[^}]*}/g, '')
      .replaceAll('KaTeX_', FAMILY)
      // Some course pages set their root font size to 10px.
      .replace(/([\d.]+)rem\b/g, (_, rems) => `${Number(rems) * 16}px`),
  );
  return sheet;
}
