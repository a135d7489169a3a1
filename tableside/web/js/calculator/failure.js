import { make } from "../dom.js";

/**
 * Why Python did not answer, with a `[data-retry]` button.
 * @param {unknown} error
 */
export function failure(error) {
  const cause = error instanceof Error ? error.message : String(error);
  return make("span", { class: "ts-failure" }, cause, make("button", { type: "button", "data-retry": "" }, "Retry"));
}
