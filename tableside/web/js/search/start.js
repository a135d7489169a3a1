export function startSearch() {
  // Not built.
}
