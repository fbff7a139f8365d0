// Makes a double click or a held key press a button once.
// The page redraws after the first, so the second would land on whatever has moved there.

/** The button that the latest first click was on, if any. */
let pressed = null;

/** A button with `data-repeats`, such as a stepper's, counts every click on itself. */
export function ignoreRepeats() {
  const stop = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onclick = (event) => {
    const button = event.target.closest("button");
    if (event.detail <= 1) pressed = button;
    else if (pressed && !(button === pressed && button.matches("[data-repeats]"))) stop(event);
  };
  const onkeydown = (event) => {
    const held = event.repeat && event.key === "Enter";
    if (held && event.target.matches("button:not([data-repeats])")) stop(event);
  };
  // A menu opens, and the brush paints, as soon as the mouse is down.
  addEventListener("mousedown", onclick, true);
  addEventListener("click", onclick, true);
  addEventListener("keydown", onkeydown, true);
}
