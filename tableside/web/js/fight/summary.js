import { all, one, textOf } from "../dom.js";

/**
 * The round on show, as a post.
 * @param {HTMLElement} tracker
 * @param {string} link
 * @returns {import("../post.js").Post}
 */
export function roundPost(tracker, link) {
  const fighters = all(tracker, "[data-who]").map((card) => ({
    label: textOf(one(card, ".ts-title")),
    amount: all(card, "[data-tag]").map(textOf).join("; "),
    strong: "acting" in card.dataset,
  }));
  const order = all(tracker, ".ts-order li").map((turn) => {
    const [name, label] = [...turn.children].map(textOf);
    return label ? `${name} (${label})` : name;
  });
  return {
    title: [...one(tracker, ".ts-turn").children].map(textOf).join(" · "),
    lines: [{ label: "Order", amount: order.join(", ") }, ...fighters],
    link,
  };
}
