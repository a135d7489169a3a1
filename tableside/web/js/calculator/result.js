/** Keeps a calculator's result true to its fields. An answer to other inputs is never left on show. */

import { make, on, one } from "../dom.js";
import { call } from "../python/python.js";
import { root } from "../site.js";
import { failure } from "./failure.js";
import { goToError, readInputs, showAsked, showErrors, steadily, writeInputs } from "./fields.js";

/** @import { Post } from "../post.js" */
/** @import { Inputs } from "./fields.js" */
/**
 * @typedef {object} Reply
 * @property {{answer: string, next: string, working: string}} [html]
 * @property {string[] | null} [asks] Null for a refusal, which asks for nothing new.
 * @property {Post} [post]
 * @property {Inputs} [inputs] The fields to change: those that were filled, or typed otherwise than they are held.
 * @property {object} [filling]
 * @property {string} [tray] Names the tray's lines that the answer does not count.
 * @property {Record<string, string>} [errors]
 * @property {string} [failure]
 */

/** A reply quicker than this replaces the old result without a flicker in between. */
const PATIENCE = 150;

/**
 * @param {HTMLFormElement} form
 * @param {object} sources What the answer depends on besides the fields.
 * @param {() => import("../rulings/stored.js").Choices} sources.rulings
 * @param {() => Promise<object>} sources.fills The parts of a request that fill fields from elsewhere.
 * @param {(filling: object | undefined) => void} sources.filled Hears what the next request must remember.
 */
export function resultOf(form, { rulings, fills, filled }) {
  const [answer, next, working] = [".ts-answer", ".ts-next", ".ts-working"].map((part) => one(form, part));
  const uncounted = make("p", { class: "ts-note ts-uncounted", role: "status" });
  next.before(uncounted);
  const current = () => JSON.stringify([readInputs(form), rulings()]);
  /** The inputs that the result on show belongs to; null while a message stands in its place. */
  let shown = /** @type {string | null} */ (JSON.stringify([{}, {}]));
  let drawn = "";
  let post = /** @type {Post | undefined} */ (undefined);
  let running = /** @type {Promise<void> | undefined} */ (undefined);
  let outdated = false;

  /** @param {...(Node | string)} parts */
  function say(...parts) {
    shown = null;
    form.dataset.stale = "";
    steadily(form, () => {
      // At the foot of a page, a form that shrank would pull the page down.
      working.style.minHeight = `${working.offsetHeight}px`;
      answer.replaceChildren(...parts);
      working.replaceChildren();
    });
  }

  /**
   * @param {Reply} reply
   * @param {string} asked
   */
  function show(reply, asked) {
    const unplaced = showErrors(form, reply.errors ?? {}).join(" ");
    uncounted.textContent = reply.tray ?? "";
    if (!reply.html) {
      return say(
        reply.failure || unplaced || make("button", { type: "button", "data-check": "" }, "Check the marked field"),
      );
    }
    post = reply.post;
    if (shown === asked && drawn === JSON.stringify(reply.html)) return;
    drawn = JSON.stringify(reply.html);
    if (reply.asks) showAsked(form, reply.asks);
    const unfolded = working.querySelector("details")?.open;
    answer.innerHTML = reply.html.answer;
    next.innerHTML = reply.html.next;
    working.innerHTML = reply.html.working;
    working.style.minHeight = "";
    if (unfolded) working.querySelector("details")?.setAttribute("open", "");
    shown = asked;
    delete form.dataset.stale;
  }

  /** One pass, which gives up as soon as the inputs change under it. */
  async function calculate() {
    outdated = false;
    const filling = await fills();
    if (outdated) return;
    const [asked, inputs] = [current(), readInputs(form, { hidden: true })];
    /** @type {Reply} */
    const reply = await call({ calculator: form.dataset.calculator, inputs, rulings: rulings(), ...filling, root });
    if (outdated) return;
    if (reply.inputs) filled(reply.filling);
    if (Object.keys(reply.inputs ?? {}).length) writeInputs(form, reply.inputs ?? {});
    outdated = asked !== current();
    if (!outdated) steadily(form, () => show(reply, asked));
  }

  async function run() {
    const slow = setInterval(() => shown !== null && shown !== current() && say("Working…"), PATIENCE);
    form.dataset.busy = "";
    try {
      while (outdated && form.isConnected) await calculate();
      form.dataset.state = "ready";
    } catch (error) {
      form.dataset.state = "failed";
      if (shown === current()) answer.append(failure(error));
      else say(failure(error));
    }
    clearInterval(slow);
    delete form.dataset.busy;
    running = undefined;
  }

  /** Bring the result up to date. Calls made while Python is busy fold into one. */
  function update() {
    if (form.dataset.state === "failed") {
      form.dataset.state = "loading";
      answer.querySelector(".ts-failure")?.remove();
    }
    if (form.dataset.state === "loading" && shown !== current()) say("Starting the calculator…");
    outdated = true;
    // Starting a moment later lets `running` be set before a field is filled, which calls this again.
    running ??= Promise.resolve().then(run);
    return running;
  }

  on(form, "click", "[data-retry]", update);
  on(form, "click", "[data-check]", () => goToError(form));
  return {
    update,
    /** The post of the result on show. The page's starting result has none until Python has run. */
    post() {
      const known = () => (shown === current() ? post : undefined);
      return known() ?? update().then(known);
    },
  };
}
