/** @param {HTMLFormElement} _form */
export function offerCharacters(_form) {
  // Filled in with the saved characters.
}
