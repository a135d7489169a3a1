/** A form that holds a name, a sheet and its named weapons. The weapon's fields show one weapon at a time. */

import { defaultsOf, fieldsOf, nameOf, readInputs, showErrors, writeInputs } from "../calculator/fields.js";
import { all, make, on, one } from "../dom.js";

/** @import { Inputs } from "../calculator/fields.js" */
/** @import { FightEvent, Weapon } from "./events.js" */
/** @typedef {{name: string, side?: string, fields: Inputs, weapons?: Weapon[]}} Sheet */

/**
 * @param {HTMLElement} form
 * @param {string} name
 */
export const part = (form, name) => /** @type {HTMLInputElement | undefined} */ (all(form, `[data-part=${name}]`)[0]);

/** @param {HTMLElement} form */
export function sheetForm(form) {
  const weaponFields = all(form, "[data-weapons]").flatMap(fieldsOf).map(nameOf);
  const weaponName = part(form, "weapon");
  /** @type {Weapon[]} */
  let weapons = [{ name: "", fields: {} }];
  let shown = 0;

  /** @type {(inputs: Inputs, ofWeapon: boolean) => Inputs} */
  const only = (inputs, ofWeapon) =>
    Object.fromEntries(Object.entries(inputs).filter(([name]) => weaponFields.includes(name) === ofWeapon));

  /** The weapons as they stand, each with a name of its own once there are several. */
  function namedWeapons() {
    weapons[shown] = { name: weaponName?.value.trim() ?? "", fields: only(readInputs(form, { defaults: true }), true) };
    return weapons.map(({ name, fields }, at) => {
      const isTaken = weapons.slice(0, at).some((earlier) => earlier.name === name);
      const needsNumber = isTaken || (!name && weapons.length > 1);
      return { name: needsNumber ? `${name || "Weapon"} ${at + 1}` : name, fields };
    });
  }

  /** @param {number} at */
  function showWeapon(at) {
    shown = at;
    if (weaponName) weaponName.value = weapons[at].name;
    return writeInputs(form, { ...only(defaultsOf(form), true), ...weapons[at].fields });
  }

  function drawWeapons() {
    const tabs = namedWeapons().map(({ name }, at) =>
      make("button", { type: "button", "data-weapon": String(at), "aria-pressed": String(at === shown) }, name),
    );
    const add = make("button", { type: "button", "data-add-weapon": "" }, "Add a weapon");
    const drop = make("button", { type: "button", "data-drop-weapon": "" }, "Remove this one");
    one(form, ".ts-weapons").replaceChildren(...(tabs.length > 1 ? [...tabs, add, drop] : [add]));
  }

  if (weaponName) {
    form.addEventListener("input", drawWeapons);
    on(form, "click", "[data-weapon]", (tab) => showWeapon(Number(tab.dataset.weapon)));
    on(form, "click", "[data-add-weapon]", () => {
      showWeapon(weapons.push({ name: "", fields: {} }) - 1);
      weaponName.focus();
    });
    on(form, "click", "[data-drop-weapon]", () => {
      weapons.splice(shown, 1);
      showWeapon(0);
    });
    drawWeapons();
  }

  return {
    /** @returns {Required<Sheet>} */
    read() {
      const named = namedWeapons();
      return {
        name: part(form, "name")?.value.trim() ?? "",
        side: part(form, "side")?.value.trim() ?? "",
        fields: { ...only(readInputs(form, { defaults: true }), false), ...named[0].fields },
        weapons: named[0].name ? named : [],
      };
    },

    /**
     * Fields that the sheet lacks go back to their defaults. Gives the names of those that the form lacks.
     * @param {Sheet} sheet
     * @returns {string[]}
     */
    write(sheet) {
      for (const name of /** @type {const} */ (["name", "side"])) {
        const box = part(form, name);
        if (box) box.value = sheet[name] ?? "";
      }
      const first = sheet.weapons?.[0];
      weapons = sheet.weapons?.length ? structuredClone(sheet.weapons) : [{ name: "", fields: {} }];
      shown = 0;
      if (weaponName) weaponName.value = weapons[0].name;
      showErrors(form, {});
      writeInputs(form, defaultsOf(form));
      return writeInputs(form, { ...sheet.fields, ...first?.fields });
    },
  };
}

/**
 * @param {string} name
 * @param {string[]} unused
 */
export const unusedMessage = (name, unused) =>
  `These rules no longer have ${name}'s ${unused.join(", ")}, so that was not used. Check the sheet.`;

/**
 * The sheet that an event gives a fighter.
 * @param {FightEvent} event
 * @returns {Sheet}
 */
export const sheetOf = ({ name = "", side, inputs = {}, weapons }) => ({ name, side, fields: inputs, weapons });
