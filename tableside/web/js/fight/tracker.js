/** @param {HTMLElement} _element */
export function mount(_element) {
  // Not built.
}
