import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { lettersIn } from '../shared/format';
import type { SheetColumn } from './sheet';

const ROW_REM = 2.15;
const SPARE_ROWS = 8;
const SAMPLE_ROWS = 30;
const WIDTHS: [letters: number, rem: number][] = [
  [7, 4.5],
  [9, 6.1],
  [11, 7],
  [19, 10],
  [40, 15],
  [Infinity, 22],
];

/** The rows worth drawing, from `first` up to `end`, and the height of each in pixels. */
export function useViewport(scroller: RefObject<HTMLElement | null>) {
  const [viewport, setViewport] = useState({ first: 0, end: 24, rowHeight: 32 });
  useLayoutEffect(() => {
    const element = scroller.current!;
    const measure = () => {
      const rowHeight = Math.round(ROW_REM * parseFloat(getComputedStyle(document.documentElement).fontSize));
      const top = Math.floor(element.scrollTop / rowHeight);
      const first = Math.max(0, top - SPARE_ROWS);
      const end = top + Math.ceil(element.clientHeight / rowHeight) + SPARE_ROWS;
      setViewport((old) =>
        old.first === first && old.end === end && old.rowHeight === rowHeight ? old : { first, end, rowHeight },
      );
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    return () => observer.disconnect();
  }, []);
  return viewport;
}

/** Where the page is one column, as in grid.css. */
const stacked = matchMedia('(max-width: 959px)');

/** While someone types in the element, the page scrolls to make up for whatever grows or shrinks above it. */
export function useSteadyWhileFocused(place: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const element = place.current!;
    let [inView, inPage] = [0, 0];
    // Its place in the view is what is kept, since a keystroke may already have scrolled the caret back into sight.
    function steady() {
      const { top } = element.getBoundingClientRect();
      const hasMoved = Math.abs(top + scrollY - inPage) > 1;
      if (hasMoved && stacked.matches && element.matches(':focus-within')) scrollBy(0, top - inView);
      inView = element.getBoundingClientRect().top;
      inPage = inView + scrollY;
    }
    const observer = new ResizeObserver(steady);
    observer.observe(document.body);
    addEventListener('scroll', steady, { passive: true });
    return () => {
      observer.disconnect();
      removeEventListener('scroll', steady);
    };
  }, []);
}

/** In rem, and in coarse steps, so that a column does not shift at each keystroke. */
export function columnWidth({ name, cells }: SheetColumn, least: number): number {
  const letters = (text: string) => lettersIn(text.slice(0, 60));
  const longest = Math.max(letters(name), ...cells.slice(0, SAMPLE_ROWS).map(letters));
  return Math.max(least, WIDTHS.find(([most]) => longest <= most)![1]);
}
