export function startOffline() {
  // Not built.
}
