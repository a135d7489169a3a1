/** Wires a calculator's form to its result, its address, the people picked and the tray. */

import { on } from "../dom.js";
import { entryAddress, entryState } from "../history.js";
import { notify } from "../notice.js";
import { choicesText } from "../rulings/stored.js";
import { root } from "../site.js";
import { trayStore } from "../tray/stored.js";
import { inputsIn, withInputs } from "./address.js";
import { defaultOf, fieldsOf, typedIn } from "./controls.js";
import { offerCopying } from "./copying.js";
import { defaultsOf, namesOf, readInputs, wireFields, writeInputs } from "./fields.js";
import { linesFor } from "./following.js";
import { handOver } from "./handover.js";
import { followHouseRules, HOUSE_RULES } from "./houserules.js";
import { blankMemory, isEqual, recall, remember } from "./memory.js";
import { wirePicker } from "./picker.js";
import { resultOf } from "./result.js";
import { offerRoles } from "./roles.js";

/** @import { Inputs } from "./fields.js" */
/** @import { Memory } from "./memory.js" */

/** How far off screen a calculator starts Python, and how long one further away waits before it does too. */
const NEAR = "150% 0px";
const FAR_DELAY = 2500;

/** @param {HTMLFormElement} form */
export function mount(form) {
  const id = form.dataset.calculator ?? "";
  const page = location.pathname;
  const memory = blankMemory();
  wireFields(form);
  wirePicker(form);
  const house = followHouseRules(form, memory, changed);
  const result = resultOf(form, { rulings: house.choices, fills, filled });
  const roles = offerRoles(form, memory, changed);
  offerCopying(form, result.post, () => withRulings(readInputs(form)));
  const stopFollowing = trayStore.subscribe(() => {
    if (!form.isConnected) stopFollowing();
    else if (memory.tray) changed();
  });

  /** @param {Inputs} inputs */
  function withRulings(inputs) {
    const text = choicesText(house.choices());
    return text ? { ...inputs, [HOUSE_RULES]: text } : inputs;
  }

  /** A form that is as the page had it stays out of the address. */
  function inputsInAddress() {
    const inputs = readInputs(form);
    return Object.keys(inputs).length || memory.rulings ? withRulings(inputs) : inputs;
  }

  function save() {
    // After Back, the address is another page's while this one is still on show.
    if (!form.isConnected || location.pathname !== page) return;
    const inputs = inputsInAddress();
    const hidden = Object.entries(readInputs(form, { hidden: true })).filter(([name]) => !Object.hasOwn(inputs, name));
    remember(id, { ...memory, inputs, hidden: Object.fromEntries(hidden) });
  }

  function changed() {
    // A form that starts short shows its working once there is something of the reader's to work out.
    if (Object.keys(memory.inputs).length === 0 && Object.keys(readInputs(form)).length) {
      form.querySelector(".ts-unfold")?.setAttribute("open", "");
    }
    memory.inputs = readInputs(form);
    save();
    result.update();
  }

  async function fills() {
    const { tray, filling, carried } = memory;
    const lines = tray ? await linesFor(id, house.choices()) : [];
    return { stats: await roles.filledStats(), lines, tray, filling, carried };
  }

  /** @param {object | undefined} filling */
  function filled(filling) {
    Object.assign(memory, { filling, carried: undefined });
    save();
  }

  /**
   * @param {Memory} recalled
   * @returns {string[]} The names in it that no field took.
   */
  function restore(recalled) {
    const { [HOUSE_RULES]: _, ...inputs } = recalled.inputs;
    Object.assign(memory, { carried: undefined, filling: undefined, rulings: undefined }, recalled, { inputs: {} });
    house.show();
    const unknown = writeInputs(form, { ...defaultsOf(form), ...recalled.hidden, ...inputs });
    roles.show();
    return unknown;
  }

  /** @param {Inputs} typed What the reader typed before this script arrived. */
  async function openAddress(typed = {}) {
    const linked = inputsIn(entryAddress(), id);
    const recalled = recall(id, linked) ?? { ...blankMemory(), inputs: linked, rulings: linked[HOUSE_RULES] };
    const unknown = restore({ ...recalled, inputs: { ...recalled.inputs, ...typed } });
    await result.update();
    if (form.isConnected) sayUnused(form, unknown, recalled.carried ? {} : linked);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", changed);
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    restore(blankMemory());
  });
  form.addEventListener("tableside:handover", (event) => restore(/** @type {CustomEvent} */ (event).detail));
  on(form, "click", "a[data-leads-to]", (link, event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const inputs = JSON.parse(link.dataset.inputs ?? "");
    handOver(link.dataset.leadsTo ?? "", /** @type {HTMLAnchorElement} */ (link).href, {
      inputs,
      people: memory.people,
      rulings: memory.rulings,
    });
  });

  // Back and Forward can change the address without changing the page, and so can a jump to a heading.
  addEventListener("popstate", function moved() {
    if (!form.isConnected) return removeEventListener("popstate", moved);
    if (location.pathname !== page) return;
    const [linked, typed] = [inputsIn(entryAddress(), id), inputsInAddress()];
    // Inputs that ride in the fragment leave the address at any jump. They must not leave the form.
    const dropped = !location.search && !Object.keys(linked).length && withInputs(root, id, typed).includes("#");
    if (dropped || (isEqual(linked, typed) && !entryState()?.forms?.[id])) save();
    else openAddress();
  });
  addEventListener("pageshow", function returned({ persisted }) {
    if (!form.isConnected) removeEventListener("pageshow", returned);
    else if (persisted) openAddress();
  });

  const linked = inputsIn(entryAddress(), id);
  const typed = readInputs(form);
  if (recall(id, linked) || Object.keys({ ...linked, ...typed }).length) {
    openAddress(typed);
  } else {
    save();
    // The result that came with the page follows the published rulings.
    if (choicesText(house.choices())) result.update();
    else whenNear(form, result.update);
  }
}

/**
 * Tell the reader what a link held that the answer does not count.
 * @param {HTMLFormElement} form
 * @param {string[]} unknown
 * @param {Inputs} linked
 */
function sayUnused(form, unknown, linked) {
  const isLinked = (/** @type {HTMLElement} */ field) => namesOf(field).some((name) => Object.hasOwn(linked, name));
  const hidden = fieldsOf(form).filter(
    (field) => field.hidden && isLinked(field) && typedIn(field) !== defaultOf(field),
  );
  const reasons = [
    ...unknown.map((name) => `“${name.slice(0, 40)}”, which is not one of its fields`),
    ...hidden.map((field) => `${field.dataset.label}, which does not apply with these inputs`),
  ];
  if (!reasons.length) return;
  const message = `${form.getAttribute("aria-label")} did not use all of the link: ${reasons.slice(0, 8).join("; ")}.`;
  notify(message, { key: `unused-${form.dataset.calculator}`, stays: true });
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} action
 */
function whenNear(form, action) {
  const start = () => {
    watcher.disconnect();
    clearTimeout(timer);
    if (form.isConnected) action();
  };
  const watcher = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && start(), {
    rootMargin: NEAR,
  });
  const timer = setTimeout(start, FAR_DELAY);
  watcher.observe(form);
}
