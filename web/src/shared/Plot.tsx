import type * as ObservablePlot from '@observablehq/plot';
import { signal } from '@preact/signals';
import type { Label } from 'bayeskit';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { seriesColour } from './format';

export type PlotLibrary = typeof import('./marks');

const library = signal<PlotLibrary | null>(null);
let requested = false;

interface PlotProps {
  /** What the picture shows, for those who cannot see it. */
  label: string;
  height?: number;
  /** Called at each render. Colours may be tokens, such as `seriesColour(0)` or `'var(--muted)'`. */
  options: (plot: PlotLibrary, width: number) => ObservablePlot.PlotOptions;
}

/** An Observable Plot as wide as its place. Use `Legend` and a caption of your own, not Plot's. */
export function Plot({ label, height = 240, options }: PlotProps) {
  const host = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    if (!requested) void import('./marks').then((module) => (library.value = module));
    requested = true;
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    observer.observe(host.current!);
    return () => observer.disconnect();
  }, []);

  // Made while rendering, so that the plot follows the signals that `options` reads.
  const plot = library.value;
  const chosen = plot && width > 0 && options(plot, width);
  useLayoutEffect(() => {
    if (!chosen) return;
    const draw = (marginLeft: number) => {
      const figure = plot.plot({ width, height, marginTop: 28, marginBottom: 42, ...chosen, marginLeft });
      // Plot's inline style sheet would break the content security policy. controls.css stands in for it.
      for (const sheet of figure.querySelectorAll('style')) sheet.remove();
      figure.setAttribute('aria-hidden', 'true');
      host.current!.replaceChildren(figure);
      return figure;
    };
    // Plot does not measure its labels, so a margin that they overrun is widened.
    const { marginLeft = 48 } = chosen;
    const labels = [...draw(marginLeft).querySelectorAll('[aria-label$="tick label"]')];
    const edge = host.current!.getBoundingClientRect().left;
    const overrun = Math.max(...labels.map((each) => edge - each.getBoundingClientRect().left));
    if (overrun > 1) draw(marginLeft + overrun);
  });
  return <div ref={host} class="plot" role="img" aria-label={label} style={{ minHeight: `${height}px` }} />;
}

export function Swatch({ index }: { index: number }) {
  return <span class="swatch" style={{ background: seriesColour(index) }} />;
}

/** Names the series. `index` picks each one's colour. */
export function Legend({ of }: { of: readonly { label: Label; index: number }[] }) {
  return (
    <div class="row legend">
      {of.map(({ label, index }) => (
        <span>
          <Swatch index={index} />
          {String(label)}
        </span>
      ))}
    </div>
  );
}
