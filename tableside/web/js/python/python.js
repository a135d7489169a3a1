/**
 * Send a request to `tableside.kit.browser.handle`, starting Python if it is not running.
 * @param {object} _request
 * @returns {Promise<any>}
 */
export async function call(_request) {
  throw new Error("Python is not here.");
}
