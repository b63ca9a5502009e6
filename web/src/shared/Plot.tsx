import type * as ObservablePlot from '@observablehq/plot';
import { signal } from '@preact/signals';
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
    const figure = plot.plot({ width, height, marginTop: 28, marginBottom: 42, marginLeft: 48, ...chosen });
    // Plot's inline style sheet would break the content security policy. controls.css stands in for it.
    for (const sheet of figure.querySelectorAll('style')) sheet.remove();
    figure.setAttribute('aria-hidden', 'true');
    host.current!.replaceChildren(figure);
  });
  return <div ref={host} class="plot" role="img" aria-label={label} style={{ minHeight: `${height}px` }} />;
}

export function Swatch({ index }: { index: number }) {
  return <span class="swatch" style={{ background: seriesColour(index) }} />;
}

/** Names the series, in the order of `seriesColour`. */
export function Legend({ names }: { names: readonly string[] }) {
  return (
    <div class="row legend">
      {names.map((name, index) => (
        <span>
          <Swatch index={index} />
          {name}
        </span>
      ))}
    </div>
  );
}
