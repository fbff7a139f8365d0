// Keeps the focus out of whatever is `inert`, in the browsers that don't know that attribute.

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";

/** The elements within `parent` that the Tab key stops at. */
export const tabStops = (parent) =>
  [...parent.querySelectorAll(CONTROLS)].filter(
    (each) => each.tabIndex >= 0 && each.offsetParent && !each.matches(":disabled, [inert] *"),
  );

export function keepFocusOutOfInert() {
  addEventListener("focusin", ({ target, relatedTarget: from }) => {
    if (!target.closest?.("[inert]")) return;
    const follows = (one, other) =>
      other.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING;
    const backwards = from && follows(from, target);
    const stops = backwards ? tabStops(document).reverse() : tabStops(document);
    const next = stops.find((each) => (backwards ? follows(target, each) : follows(each, target)));
    (next ?? stops[0])?.focus();
  });
}
