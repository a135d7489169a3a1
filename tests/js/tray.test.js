import assert from "node:assert/strict";
import { test } from "node:test";
import { inWords, lineOf, refreshed, totalsOf, withLine } from "../../tableside/web/js/tray/lines.js";
import { offeredTo, rankedTakers } from "../../tableside/web/js/tray/settings.js";

const melee = {
  id: "inn.melee",
  ruleset: "inn",
  url: "melee/",
  rolls: true,
  fields: { other: ["attack"] },
  cells: { chair: [["cover", "value", "Chair"]], drunk: [["state", "pick", "Drunk"]], crowd: [["other", "add", ""]] },
};
const plain = {
  id: "inn.plain",
  ruleset: "inn",
  url: "plain/",
  rolls: true,
  fields: { bonus: ["attack"] },
  cells: { chair: [["bonus", "add", ""]], bar: [["bonus", "add", ""]] },
};
const data = {
  rulesets: { inn: { title: "Inn", whats: ["attack", "damage"] } },
  tables: { t: { title: "Cases", ruleset: "inn", url: "cases/#t" } },
  cells: {
    chair: ["Chair", "attack", -1, "cover", "t", "chair"],
    chairDamage: ["Chair", "damage", -1, "cover", "t", "chair"],
    bar: ["Bar", "attack", -3, "cover", "t", "bar"],
    barDamage: ["Bar", "damage", -2, "cover", "t", "bar"],
    drunkAtRange: ["Drunk", "attack", -4, "", "t", "drunk"],
    drunk: ["Drunk", "attack", -2, "", "t", "drunk"],
    crowd: ["Crowd", "attack", "-1 each", "", "t", "crowd"],
    rearNew: ["Rear", "attack", 5, "", "t", "rear"],
    rearOld: ["Rear", "attack", 2, "", "t", "rear-2"],
  },
  former: { rear: ["rearNew", "rearOld"] },
  calculators: [plain, melee],
};
const tapped = (...ids) => ids.reduce((lines, id) => withLine(data, lines, lineOf(data, id)), []);
const typed = (id, amount, what = "attack") => ({ id, ruleset: "inn", what, label: id, amount, typed: true });
const totals = (lines) => totalsOf(lines, "inn").map(inWords);
const settings = (taker, lines) => offeredTo(data, taker, lines).map((line) => line.settings.flat().join(" ").trim());

test("each total is the sum of its own ruleset's lines, without floating-point dust", () => {
  const foreign = { ...typed("c", 9), ruleset: "sea" };
  const lines = [...tapped("bar", "drunk"), typed("a", 0.1, "damage"), typed("b", 0.2, "damage"), foreign];
  assert.deepEqual(totals(lines), ["Attack −5", "Damage +0.3"]);
});

test("a row that is replaced leaves whole, but one that is only in another total stays", () => {
  assert.deepEqual(totals(tapped("chair", "chairDamage", "drunk", "bar")), ["Attack −5"]);
  assert.deepEqual(totals(tapped("chair", "barDamage")), ["Attack −1", "Damage −2"]);
});

test("a row gives one line to a total", () => {
  assert.deepEqual(totals(tapped("drunk", "drunkAtRange")), ["Attack −4"]);
});

test("a kept line passes that on to the row that replaces it", () => {
  const [line] = withLine(data, [{ ...lineOf(data, "chair"), kept: true }], lineOf(data, "bar"));
  assert.deepEqual([line.id, line.kept], ["bar", true]);
});

test("stored lines take today's numbers, unless they were typed or their row is gone", () => {
  const stored = [{ ...lineOf(data, "bar"), amount: -9 }, typed("crowd", -4), { ...lineOf(data, "drunk"), id: "gone" }];
  assert.deepEqual(
    refreshed(data, stored).map(({ amount }) => amount),
    [-3, -4, -2],
  );
});

test("a line stays with its row when another of the same name is put above it", () => {
  const [line] = refreshed(data, [{ id: "rear", ruleset: "inn", what: "attack", label: "Rear", amount: 2 }]);
  assert.deepEqual([line.id, line.amount], ["rearOld", 2]);
});

test("a row sets the form's own choice, numbers add up, and the rest is not taken", () => {
  const gone = { ...lineOf(data, "drunk"), id: "gone" };
  const lines = [
    ...tapped("chair", "drunk", "barDamage"),
    typed("crowd", -4),
    typed("free", 1),
    typed("x", 1, "damage"),
    gone,
  ];
  assert.deepEqual(settings(melee, lines), [
    "cover value Chair",
    "state pick Drunk",
    "",
    "other add",
    "other add",
    "",
    "",
  ]);
});

test("the calculator that takes the most lines comes first, and then the one that knows their rows", () => {
  const ranked = (...ids) => rankedTakers(data, "inn", tapped(...ids)).map(({ id }) => id);
  assert.deepEqual(ranked("chair"), ["inn.melee", "inn.plain"]);
  assert.deepEqual(ranked("bar"), ["inn.plain"]);
  assert.deepEqual(ranked("barDamage"), []);
});
