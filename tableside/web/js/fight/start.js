/** What any page may offer of a fight: Resume, and Add to fight. Their code loads only when it is needed. */

import { all, on } from "../dom.js";
import { notify } from "../notice.js";
import { hasFights } from "./stored.js";

export function startFights() {
  on(document, "click", "[data-creature]", (button) =>
    import("./elsewhere.js").then(
      ({ addCreature }) => addCreature(JSON.parse(button.dataset.creature ?? ""), button.previousElementSibling),
      () => notify("The script that adds a fighter could not be downloaded. Check the connection."),
    ),
  );
  document.addEventListener("tableside:page", () => {
    const [place] = all(document, "[data-resume]");
    if (!place || !hasFights()) return;
    // Without its script the page only lacks a short cut.
    import("./elsewhere.js").then(({ offerResume }) => offerResume(place)).catch(() => {});
  });
}
