/** Copies the result on show as a post. */

import { on, one } from "../dom.js";
import { copy, offerCopy } from "../post.js";
import { withInputs } from "./address.js";

/** @import { Post } from "../post.js" */

/**
 * @param {HTMLFormElement} form
 * @param {() => Post | Promise<Post | undefined>} postOnShow
 * @param {() => import("./fields.js").Inputs} inputsInLink
 */
export function offerCopying(form, postOnShow, inputsInLink) {
  /** @param {Post | undefined} post */
  function linked(post) {
    const home = /** @type {HTMLAnchorElement} */ (one(form, "a.ts-title")).href;
    return post ? { ...post, link: withInputs(home, form.dataset.calculator ?? "", inputsInLink()) } : null;
  }
  offerCopy(form, () => {
    const post = postOnShow();
    return post instanceof Promise ? post.then(linked) : linked(post);
  });
  on(form, "click", "[data-copy-line]", (button) => copy(button.dataset.copyLine ?? ""));
}
