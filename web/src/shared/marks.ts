// The parts of Observable Plot that the site draws with. Naming them leaves the rest out of the bundle.
export {
  areaY,
  axisX,
  barY,
  contour,
  dot,
  frame,
  line,
  lineY,
  plot,
  rect,
  rectY,
  ruleX,
  ruleY,
  text,
} from '@observablehq/plot';
