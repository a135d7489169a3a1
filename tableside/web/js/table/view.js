/**
 * Which of a table's rows are on show, and in what order: its filter, its sorting and its pages.
 * The others wait in a second body that is not laid out, where links and the tray still find them.
 */

import { all, make, one, textOf } from "../dom.js";
import { filterOf } from "./filter.js";
import { memoryOf } from "./memory.js";
import { sorted, sortKeys } from "./order.js";

/** @import { Key } from "./order.js" */
/** @import { Rolls } from "./outcome.js" */
/** @typedef {{filter: string, column: number | null, descending: boolean, page: number}} State */

/**
 * A node's text, without footnote marks, which would make 10 of a 1, or the words of buttons added to it.
 * @param {Node} node
 * @returns {string}
 */
function valueIn(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.localName === "sup" || node.hasAttribute("aria-label")) return "";
  if (node.localName === "br") return " ";
  if (!node.firstElementChild) return node.getAttribute("alt") ?? node.textContent ?? "";
  let text = "";
  for (let child = node.firstChild; child; child = child.nextSibling) text += valueIn(child);
  return text;
}

export class View {
  /** @type {State} */
  state = { filter: "", column: null, descending: false, page: 0 };
  /** @type {Map<number, Key[]>} */
  keys = new Map();
  /** @type {ReturnType<typeof filterOf> | undefined} */
  filter;
  /** The positions of the rows that the filter keeps, in order. @type {number[]} */
  listed = [];
  /** @type {number[] | undefined} */
  order;

  /**
   * @param {HTMLElement} figure
   * @param {HTMLTableRowElement[]} rows In the author's order.
   */
  constructor(figure, rows) {
    this.figure = figure;
    this.rows = rows;
    this.table = /** @type {HTMLTableElement} */ (one(figure, "table"));
    this.rest = this.table.tBodies[1] ?? this.table.appendChild(make("tbody", { class: "ts-rest" }));
    this.pageSize = Number(figure.dataset.pageSize ?? rows.length);
    this.box = /** @type {HTMLInputElement | null} */ (figure.querySelector(".ts-filter"));
    this.note = make("p", { class: "ts-note ts-listed", role: "status" });
    this.pager = make("div", { class: "ts-pager ts-ui" });
    this.memory = /** @type {ReturnType<typeof memoryOf<State>>} */ (memoryOf(figure, "view"));
    if (this.box) one(figure, ".ts-scroll").before(this.note);
    if (figure.dataset.pageSize) this.addPager();
    if ("sortable" in figure.dataset) this.addSortButtons();
    this.box?.addEventListener("input", () => this.change({ filter: this.box?.value ?? "", page: 0 }));
    // Reading every row takes a moment, which is best spent while the keyboard opens.
    this.box?.addEventListener("focus", () => setTimeout(() => this.matching("warm")), { once: true });
    const recalled = this.memory.recall() ?? { filter: this.box?.value ?? "" };
    Object.assign(this.state, recalled);
    // The site may have changed since.
    if ((this.state.column ?? 0) >= rows[0].cells.length) this.state.column = null;
    if (this.box) this.box.value = this.state.filter;
    this.draw();
  }

  /** @param {Partial<State>} changes */
  change(changes) {
    if ("column" in changes) this.order = undefined;
    this.state = { ...this.state, ...changes };
    this.draw();
    this.memory.keep(this.state);
  }

  /** Turn to a row's page, clearing a filter that leaves it out. @param {HTMLTableRowElement} row */
  reveal(row) {
    if (row.parentElement !== this.rest) return;
    const position = this.rows.indexOf(row);
    if (this.box && !this.listed.includes(position)) {
      this.box.value = "";
      this.change({ filter: "" });
    }
    this.change({ page: Math.floor(this.listed.indexOf(position) / this.pageSize) });
  }

  /** @param {boolean} [whole] Show every row, as paper must: it has no filter to clear or page to turn. */
  draw(whole = false) {
    const { filter, column, descending } = this.state;
    this.order ??= column === null ? [...this.rows.keys()] : sorted(this.keysOf(column), descending);
    const found = filter.trim() && !whole ? this.matching(filter) : undefined;
    this.listed = found ? this.order.filter((row) => found.kept[row]) : this.order;
    const pages = Math.max(1, Math.ceil(this.listed.length / this.pageSize));
    const page = Math.min(this.state.page, pages - 1);
    this.show(whole ? this.listed : this.listed.slice(page * this.pageSize, (page + 1) * this.pageSize));
    all(this.table, "thead th").forEach((header, at) => {
      if (at === column) header.setAttribute("aria-sort", descending ? "descending" : "ascending");
      else header.removeAttribute("aria-sort");
    });
    this.note.textContent = found ? this.countInWords(found.guessed) : "";
    if (this.figure.dataset.pageSize) this.drawPager(page, pages);
  }

  /** @param {number[]} positions */
  show(positions) {
    const [body] = this.table.tBodies;
    const wanted = positions.map((at) => this.rows[at]);
    const present = [...body.rows];
    if (wanted.length === present.length && wanted.every((row, at) => row === present[at])) return;
    for (const row of present) this.rest.append(row);
    for (const row of wanted) body.append(row);
  }

  /** @param {boolean} guessed */
  countInWords(guessed) {
    if (!this.listed.length) return "No row matches.";
    const count = `${this.listed.length.toLocaleString("en")} of ${this.rows.length.toLocaleString("en")} rows`;
    return guessed ? `No row has that spelling. ${count} come close.` : `${count}.`;
  }

  /** @param {string} typed */
  matching(typed) {
    this.filter ??= filterOf(this.rows.map(rowText), {
      title: this.table.getAttribute("aria-label") ?? "",
      columns: all(this.table, "thead th").map(valueIn),
      cellsOf: (column) => this.textsOf(column),
    });
    return this.filter(typed);
  }

  /** @param {number} column */
  textsOf(column) {
    return this.rows.map((row) => valueIn(row.children[column]).trim());
  }

  /** @param {number} column */
  keysOf(column) {
    const { ladder = "{}", units = "[]", rolls = "{}" } = this.figure.dataset;
    let keys = this.keys.get(column);
    if (!keys) {
      // The build has read the rolls already, and knows that 00 comes last.
      const spans = /** @type {Partial<Rolls>} */ (JSON.parse(rolls)).columns?.find(
        (roll) => roll.column === column && !roll.across,
      )?.spans;
      const texts = this.textsOf(column);
      keys = spans
        ? spans.map(([span]) => ({ value: span ? (span[0] ?? Number.MIN_SAFE_INTEGER) : null, text: "" }))
        : sortKeys(texts, JSON.parse(ladder), JSON.parse(units));
      this.keys.set(column, keys);
    }
    return keys;
  }

  /** A header's first tap sorts upward, its second downward, and its third restores the author's order. */
  addSortButtons() {
    all(this.table, "thead th").forEach((header, column) => {
      if (!textOf(header) || header.querySelector("a")) return;
      const button = make("button", { type: "button" }, ...header.childNodes);
      header.append(button);
      button.addEventListener("click", () => {
        const isSorted = this.state.column === column;
        const restore = isSorted && this.state.descending;
        this.change({ column: restore ? null : column, descending: isSorted && !restore, page: 0 });
      });
    });
  }

  addPager() {
    const pages = make("select", { "aria-label": "Rows shown" });
    const earlier = make("button", { type: "button" }, "Previous");
    const later = make("button", { type: "button" }, "Next");
    const turnTo = (/** @type {number} */ page) => {
      this.change({ page });
      this.figure.scrollIntoView();
    };
    pages.addEventListener("change", () => turnTo(pages.selectedIndex));
    earlier.addEventListener("click", () => turnTo(pages.selectedIndex - 1));
    later.addEventListener("click", () => turnTo(pages.selectedIndex + 1));
    this.pager.append(earlier, pages, later);
    one(this.figure, ".ts-scroll").after(this.pager);
  }

  /**
   * @param {number} page
   * @param {number} pages
   */
  drawPager(page, pages) {
    const [earlier, picker, later] = /** @type {[HTMLButtonElement, HTMLSelectElement, HTMLButtonElement]} */ ([
      ...this.pager.children,
    ]);
    const total = this.listed.length;
    if (picker.dataset.total !== `${total}`) {
      picker.dataset.total = `${total}`;
      const label = (/** @type {number} */ at) =>
        `${at * this.pageSize + 1}–${Math.min((at + 1) * this.pageSize, total)} of ${total}`;
      picker.replaceChildren(...Array.from({ length: pages }, (_, at) => make("option", {}, label(at))));
    }
    picker.selectedIndex = page;
    earlier.disabled = page === 0;
    later.disabled = page === pages - 1;
    this.pager.hidden = pages === 1;
  }
}

/** @param {HTMLTableRowElement} row */
function rowText(row) {
  let text = "";
  for (let cell = row.firstElementChild; cell; cell = cell.nextElementSibling) text += `${valueIn(cell)} `;
  return text;
}
