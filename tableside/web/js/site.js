/** Where the site is, and its data files. */

/** The address of the site's root, ending in a slash. */
export const root = new URL("../../../", import.meta.url).href;

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/**
 * What the build wrote with `Site.write_data`. A failed load is tried again on the next call.
 * @param {string} name
 * @returns {Promise<any>}
 */
export function loadData(name) {
  let data = loaded.get(name);
  if (!data) {
    data = fetch(`${root}assets/tableside/data/${name}.json`).then((response) => {
      if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.json.`);
      return response.json();
    });
    data.catch(() => loaded.delete(name));
    loaded.set(name, data);
  }
  return data;
}
