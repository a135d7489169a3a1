/** A menu of people for each role in a calculator, such as attacker and defender, and what those picked fill in. */

import { make, one } from "../dom.js";
import { followPeople, inputsFrom, peopleOf } from "../fight/people.js";
import { notify } from "../notice.js";
import { defaultOf, fieldsOf, nameOf, typedIn } from "./controls.js";
import { readInputs } from "./fields.js";

/** @import { Memory } from "./memory.js" */

/** @param {HTMLElement} field @returns {string[]} */
const rolesOf = (field) => JSON.parse(field.dataset.roles ?? "[]");

/**
 * @param {HTMLFormElement} form
 * @param {Memory} memory Its `people` are read and changed in place.
 * @param {() => void} changed Called when someone who is picked may have changed.
 */
export function offerRoles(form, memory, changed) {
  const { calculator = "", ruleset = "" } = form.dataset;
  const roles = [...new Set(fieldsOf(form).flatMap(rolesOf))].sort();
  const menus = new Map(roles.map((role) => [role, make("select", { "data-role": role })]));
  const bar = one(form, ".ts-people");
  const unusedNote = make("p", { class: "ts-note ts-unused" });
  bar.after(unusedNote);
  for (const [role, menu] of menus) {
    const control = make("span", { class: "ts-control" }, menu);
    bar.append(make("label", { class: "ts-field ts-role" }, make("span", {}, role), control));
    menu.addEventListener("input", () => {
      const { [role]: _, ...others } = memory.people;
      memory.people = menu.value ? { ...others, [role]: menu.value } : others;
      foldStats();
    });
  }

  /** Stats stay on show while someone's must be typed. In a form that starts short, that is once some have been. */
  function foldStats() {
    const fold = form.querySelector(".ts-inputs > .ts-stats:not([data-rare])");
    const common = fold ? fieldsOf(fold).filter((field) => !field.closest("[data-rare]")) : [];
    const toType = common.filter((field) => rolesOf(field).some((role) => !memory.people[role]));
    const isWanted = (/** @type {HTMLElement} */ field) =>
      !("short" in form.dataset) || fold?.hasAttribute("open") || typedIn(field) !== defaultOf(field);
    fold?.toggleAttribute("open", toType.some(isWanted));
  }

  function draw() {
    const people = roles.length ? peopleOf(ruleset) : [];
    bar.hidden = !people.length;
    for (const [role, menu] of menus) {
      const group = (/** @type {string} */ label, /** @type {boolean} */ live) => {
        const options = people.filter((person) => person.live === live).map(({ id, name }) => new Option(name, id));
        return options.length ? [make("optgroup", { label }, ...options)] : [];
      };
      menu.replaceChildren(new Option("Pick someone", ""), ...group("In the fight", true), ...group("Saved", false));
      menu.value = memory.people[role] ?? "";
    }
  }

  /** Only once the people have been read in full, since a fight's fighters are unknown until it has been played. */
  function dropMissing() {
    const people = peopleOf(ruleset);
    const present = Object.entries(memory.people).filter(([, id]) => people.some((person) => person.id === id));
    if (present.length === Object.keys(memory.people).length) return;
    memory.people = Object.fromEntries(present);
    const message = "Someone who was picked is no longer saved or in the fight, so their stats were taken out.";
    notify(message, { key: "people", stays: true });
    foldStats();
    changed();
  }

  /** @param {Record<string, string>} people */
  async function read(people) {
    if (!Object.keys(people).length) return { inputs: {}, unused: [] };
    const reply = await inputsFrom(calculator, people, readInputs(form, { defaults: true }));
    dropMissing();
    return reply;
  }

  if (roles.length) {
    followPeople(form, () => {
      draw();
      if (Object.keys(memory.people).length) changed();
    });
  }

  return {
    /** Show the picks of a memory that was put back. */
    show() {
      memory.people = Object.fromEntries(Object.entries(memory.people).filter(([role]) => menus.has(role)));
      draw();
      foldStats();
    },
    /** What those picked fill in, as `Fills` in `kit/refill.py`. */
    async filledStats() {
      const people = { ...memory.people };
      const { inputs, unused } = await read(people);
      unusedNote.textContent = unused.length
        ? `Saved, but not used by these rules: ${[...new Set(unused)].join(", ")}.`
        : "";
      const sources = fieldsOf(form)
        .filter((field) => Object.hasOwn(inputs, nameOf(field)))
        .map((field) => [nameOf(field), String(rolesOf(field).map((role) => people[role]))]);
      return sources.length ? { texts: inputs, sources: Object.fromEntries(sources) } : undefined;
    },
  };
}
