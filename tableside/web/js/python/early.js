/** Pages run this before main.js, so that Python starts while the rest of the scripts are still arriving. */

import { prepare } from "./python.js";

/** An IntersectionObserver would not report until those scripts had run. */
function prepareIfNear() {
  const boxes = [...document.querySelectorAll("article [data-state=loading]")].map((one) =>
    one.getBoundingClientRect(),
  );
  if (boxes.some(({ height, top, bottom }) => height && bottom > -innerHeight && top < 2 * innerHeight)) prepare();
}

prepareIfNear();
// The router scrolls to its target after it announces the page.
document.addEventListener("tableside:page", () => setTimeout(prepareIfNear));
