import assert from "node:assert/strict";
import { test } from "node:test";
import { isEvents } from "../../tableside/web/js/fight/events.js";
import { compareVersions, isFight, newFight, salvaged, upgraded } from "../../tableside/web/js/fight/list.js";

const join = (name) => ({ do: "join", name });
const next = { do: "next" };
const duel = (turns) => [join("Ann"), join("Bob"), ...Array(turns).fill(next)];
const at = (changed, events, more) => newFight("a", { id: "duel", changed, events, ...more });

test("the fight that an older format had open stays on show, and an ended one stays ended", () => {
  const onShow = (fights) => fights.toSorted((a, b) => b.opened - a.opened)[0];
  const first = upgraded(
    [1, 2].map((turns) => ({ ruleset: "a", events: duel(turns) })),
    1,
  );
  assert.deepEqual(onShow(first).events, duel(2));
  const old = ["open", "ended", "waiting"].map((status) => ({
    id: status,
    ruleset: "a",
    name: "",
    events: [],
    undone: [],
    status,
  }));
  const second = upgraded(old, 2);
  assert.equal(onShow(second).id, "open");
  assert.deepEqual(
    second.map(({ ended }) => ended),
    [false, true, false],
  );
  assert.ok([...first, ...second].every(isFight));
});

test("an old fight's plain damage stays a count, and an attack's stays damage", () => {
  const damage = { do: "take-damage", who: 1, inputs: { amount: "9" } };
  const attack = { do: "resolve-attack", who: 2, effects: [damage] };
  const old = { ruleset: "a", events: [damage, attack], undone: [damage] };
  const [{ events, undone }] = upgraded([old], 2);
  const counted = { ...damage, do: "count-damage" };
  assert.deepEqual([events, undone], [[counted, attack], [counted]]);
  assert.deepEqual(upgraded([old], 3), [old]);
});

test("a version replaces another without a question only if it is newer and loses nothing", () => {
  const mine = at(5, duel(3));
  const logged = duel(3).map((event) => ({ ...event, log: { round: 1, text: "x", working: [] } }));
  for (const [theirs, expected] of [
    [at(9, logged), "same"],
    [at(9, duel(4)), "later"],
    [at(9, duel(3), { ended: true }), "later"],
    [at(1, duel(2)), "earlier"],
    [at(9, duel(2)), "different"], // They pressed Undo.
    [at(1, duel(4)), "different"], // The reader did.
    [at(5, duel(2), { undone: [next] }), "different"],
    [at(9, [...duel(2), join("Cy"), next]), "different"],
    [at(1, duel(2), { ended: true }), "different"],
    [at(9, duel(3), { name: "Renamed" }), "different"],
    [at(9, duel(4), { rulings: { "a/ties": "hit" } }), "different"],
  ]) {
    assert.equal(compareVersions(theirs, mine), expected, JSON.stringify(theirs));
  }
});

test("a damaged fight opens as far as its first damaged event", () => {
  assert.deepEqual(salvaged(at(1, [...duel(1), { do: 7 }, next])).events, duel(1));
  assert.equal(salvaged({ events: "lost" }), undefined);
});

test("events of the wrong shape are refused", () => {
  for (const part of [{ who: "1" }, { inputs: { a: 1 } }, { effects: [7] }, { led_to: [1] }, { log: { text: "x" } }]) {
    assert.equal(isEvents([{ do: "next", ...part }]), false, JSON.stringify(part));
  }
});
