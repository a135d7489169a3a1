/** Opens a game term's popover by tap, key or hover. */

const TERM = "a[data-term]";
const HOVER_MS = 350;

export function startTerms() {
  // While capturing, so that no router takes the click as a link first.
  document.addEventListener(
    "click",
    (event) => {
      const term = termAt(event);
      if (!term || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      import("./popover.js").then(
        (popover) => popover.toggle(term),
        () => location.assign(term.href),
      );
    },
    true,
  );
  document.addEventListener("pointerover", (event) => {
    const term = event.pointerType === "mouse" && termAt(event);
    if (!term) return;
    const preview = () =>
      import("./popover.js").then(
        (popover) => popover.preview(term),
        () => {},
      );
    const timer = setTimeout(preview, HOVER_MS);
    term.addEventListener("pointerleave", () => clearTimeout(timer), { once: true });
  });
}

/** @param {Event} event */
function termAt({ target }) {
  const term = target instanceof Element && target.closest(TERM);
  return term instanceof HTMLAnchorElement ? term : null;
}
