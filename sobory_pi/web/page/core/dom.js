// Describes elements with `h`, and updates the document with `patch`, keeping focus and scroll.
// A string only ever becomes a text node, so nobody's name can become markup.

const SVG = "http://www.w3.org/2000/svg";
const described = new WeakMap();

/**
 * Describes an element. `selector` is a tag with classes, such as "button.choice".
 * A `key` keeps an element's identity.
 * With `given`, the one child is a function, called only when one of the given values has changed.
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, ...[props?.class].flat()].filter(Boolean).join(" ");
  return { tag, key: props?.key ?? selector, props: { ...props, class: all || null }, children };
}

export function patch(parent, children) {
  const unused = [...parent.childNodes];
  const pairs = children
    .flat(Number.POSITIVE_INFINITY)
    .filter((child) => child || child === 0)
    .map((child) => [child, reuse(unused, child) ?? create(parent, child)]);
  for (const node of unused) node.remove();
  pairs.forEach(([child, node], at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
    if (child.tag) update(node, child);
    else if (node.textContent !== String(child)) node.textContent = child;
  });
}

function reuse(unused, child) {
  const at = unused.findIndex((node) => {
    const old = described.get(node);
    return old?.tag === child.tag && old?.key === child.key;
  });
  return at < 0 ? null : unused.splice(at, 1)[0];
}

function create(parent, { tag }) {
  if (!tag) return document.createTextNode("");
  const drawn = tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(element, description) {
  const before = described.get(element)?.props ?? {};
  const { given } = description.props;
  if (given?.every((each, at) => each === before.given?.[at])) return;
  described.set(element, description);
  for (const name of Object.keys({ ...before, ...description.props })) {
    const value = description.props[name];
    if (value !== before[name] || name === "value" || name === "paint") set(element, name, value);
  }
  patch(element, given ? [description.children[0]()] : description.children);
}

function set(element, name, value) {
  if (name === "paint") value?.(element);
  else if (name.startsWith("on")) element[name] = value;
  else if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
  else if (name === "value") setValue(element, value);
  else if (name === "key" || name === "given") return;
  else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else element.setAttribute(name, value);
}

function setValue(input, value) {
  const beingTyped = input === document.activeElement && input.type === "text";
  if (!beingTyped) input.value = value;
}
