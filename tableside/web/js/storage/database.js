/** IndexedDB, with promises. */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * A function that does its `work` on the database's tables, wholly or not at all. The work may wait only for requests.
 * @param {string} name
 * @param {string[]} tables Each record has an `id`.
 */
export function database(name, tables) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let connection;

  async function connect() {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      for (const table of tables) request.result.createObjectStore(table, { keyPath: "id" });
    };
    const opened = await resultOf(request);
    opened.onversionchange = () => opened.close();
    return opened;
  }

  /**
   * @param {IDBTransactionMode} mode
   * @returns {Promise<IDBTransaction>}
   */
  async function begin(mode) {
    connection ??= connect();
    try {
      return (await connection).transaction(tables, mode);
    } catch {
      // A phone closes the connections of a page that has been in the background.
      connection = connect();
      return (await connection).transaction(tables, mode);
    }
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(tables: Record<string, IDBObjectStore>) => Promise<T>} work
   * @returns {Promise<T>}
   */
  return async function transact(mode, work) {
    const transaction = await begin(mode);
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(Object.fromEntries(tables.map((table) => [table, transaction.objectStore(table)])));
    const [result] = await Promise.all([working, finished]).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return result;
  };
}
