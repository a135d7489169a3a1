/** Keeps the control that the reader last touched in its place on the screen, while the form around it changes. */

/** @type {Element | undefined} */
let touched;

for (const type of ["pointerdown", "keydown", "change"]) {
  const note = (/** @type {Event} */ { target }) => {
    if (target instanceof Element) touched = target;
  };
  document.addEventListener(type, note, { capture: true, passive: true });
}

/**
 * The part of a form that was last touched, while it is on the screen.
 * @param {Element} form
 */
export function underFinger(form) {
  if (!touched || !form.contains(touched) || touched.closest("details:not([open]) > :not(summary)")) return undefined;
  const { top, bottom, height } = touched.getBoundingClientRect();
  return height && bottom > 0 && top < innerHeight ? touched : undefined;
}

/**
 * Make a change, and scroll by as much as it has moved what is under the finger.
 * @param {Element} form
 * @param {() => void} change
 */
export function steadily(form, change) {
  const anchor = underFinger(form);
  const before = anchor?.getBoundingClientRect().top ?? 0;
  change();
  const after = anchor?.getBoundingClientRect();
  if (!anchor || !after?.height || Math.abs(after.top - before) < 1) return;
  scrollerOf(anchor).scrollBy({ top: after.top - before, behavior: "instant" });
}

/** @param {Element} element */
function scrollerOf(element) {
  for (let part = element.parentElement; part && part !== document.body; part = part.parentElement) {
    if (part.scrollHeight > part.clientHeight && /auto|scroll/.test(getComputedStyle(part).overflowY)) return part;
  }
  return window;
}
