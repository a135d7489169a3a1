/** Short messages above the dock. */

import { make } from "./dom.js";

const area = make("div", { class: "ts-notices", role: "status" });
document.body.append(area);

/**
 * A message replaces an earlier one with the same `key`. One that `stays` has a Close button; others fade.
 * @param {string} text
 * @param {{key?: string, stays?: boolean, action?: {label: string, run: () => void}}} [options]
 */
export function notify(text, { key = "", stays = false, action } = {}) {
  const notice = make("div", { class: "ts-notice", "data-notice": key }, make("span", {}, text));
  for (const { label, run } of [...(action ? [action] : []), ...(stays ? [{ label: "Close", run() {} }] : [])]) {
    const button = make("button", { type: "button" }, label);
    button.addEventListener("click", () => {
      notice.remove();
      run();
    });
    notice.append(button);
  }
  area.querySelector(`[data-notice="${CSS.escape(key)}"]`)?.remove();
  area.append(notice);
  if (!stays) setTimeout(() => notice.remove(), action ? 8000 : 3000);
}
