export function startTray() {
  // Not built.
}
