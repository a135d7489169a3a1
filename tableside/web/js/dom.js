/** Small helpers over the DOM. */

/**
 * The one element that the page's markup promises.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T}
 */
export function one(parent, selector) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T[]}
 */
export function all(parent, selector) {
  return /** @type {T[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * A new element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Listen on `parent` for events from within elements that match `selector`, present or future.
 * @template {keyof HTMLElementEventMap} K
 * @param {Element | Document} parent
 * @param {K} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: HTMLElementEventMap[K]) => void} listener
 */
export function on(parent, type, selector, listener) {
  parent.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement && parent.contains(element)) {
      listener(element, /** @type {HTMLElementEventMap[K]} */ (event));
    }
  });
}

/**
 * An element's text on one line.
 * @param {Node | null | undefined} node
 */
export function textOf(node) {
  return (node?.textContent ?? "").replace(/\s+/g, " ").trim();
}

/**
 * Keep a subscription only for as long as an element is in the page.
 * @param {Element} element
 * @param {{subscribe: (listener: () => void) => () => void}} source
 * @param {() => void} listener Also called now.
 */
export function follow(element, source, listener) {
  const stop = source.subscribe(() => (element.isConnected ? listener() : stop()));
  listener();
}

/** The ruleset of the page being read, or "". */
export function currentRuleset() {
  return document.querySelector("article")?.dataset.ruleset ?? "";
}
