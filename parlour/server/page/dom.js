// Makes elements. Text goes in only as text: the content policy forbids every other way.

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes `false` and `undefined` take one away
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS(SVG, tag), attributes);
  element.append(...children);
  return element;
}

/** @type {Record<string, string>} */
let initials = {};

/** @param {Record<string, string>} letters for each name that is to be drawn so, having no picture */
export function useInitials(letters) {
  initials = letters;
}

/**
 * @param {string} name a card, or another picture in art.svg
 * @param {Attributes} [place]
 */
export function art(name, place = {}) {
  const picture = Object.hasOwn(initials, name)
    ? svg(
        "g",
        { class: "initials" },
        svg("circle", { cx: 32, cy: 32, r: 29 }),
        svg("text", { x: 32, y: 42 }, initials[name]),
      )
    : svg("use", { href: `page/art.svg#${name}` });
  return svg(
    "svg",
    { class: "art", viewBox: "0 0 64 64", "aria-hidden": "true", "data-card": name, ...place },
    picture,
  );
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (part(id));
}

/**
 * Fills a group with buttons, and leaves in place any that are there already, so that focus stays on them.
 * @template Item
 * @param {HTMLElement} group
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => HTMLElement} make
 */
export function keyed(group, items, keyOf, make) {
  const keys = items.map(keyOf);
  const old = new Map([...group.children].map((child) => [child.getAttribute("data-key") ?? "", child]));
  for (const [key, child] of old) {
    if (keys.includes(key)) continue;
    if (child.contains(document.activeElement)) set(group, { tabindex: -1 }).focus({ preventScroll: true });
    child.remove();
  }
  return items.map((item, index) => {
    const child = old.get(keys[index]) ?? set(make(item), { "data-key": keys[index] });
    const isOutOfPlace = group.children[index] !== child;
    if (isOutOfPlace && !child.contains(document.activeElement)) group.insertBefore(child, group.children[index]);
    return child;
  });
}
