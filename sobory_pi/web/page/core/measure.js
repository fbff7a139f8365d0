// Gives the style sheets two lengths for which an older browser has no unit.

const widths = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    target.style.setProperty("--measured-width", `${contentRect.width}px`);
  }
});

/** Keeps an element's width in its `--measured-width`. Give it to `h` as `paint`. */
export const measureWidth = (element) => widths.observe(element);

/** Keeps the window's height, less a phone's toolbars, in `--window-height`. */
export function measureWindow() {
  const root = document.documentElement;
  const measure = () => root.style.setProperty("--window-height", `${root.clientHeight}px`);
  addEventListener("resize", measure);
  measure();
}
