// Measures labels, so that the stylesheet can make them just small enough to fit.

const SIZE_PX = 100;

const context = document.createElement("canvas").getContext("2d");

/** The width of the widest label, in multiples of the font's size. */
export function widthInEms(labels: readonly string[]): number {
  if (!context || labels.length === 0) return 1;
  context.font = `700 ${SIZE_PX}px ${getComputedStyle(document.body).fontFamily}`;
  return Math.max(1, ...labels.map((label) => context.measureText(label).width / SIZE_PX));
}
