/** A pin's link target. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseTarget, rulesetOf } from "../../tableside/web/js/screen/target.js";

for (const [text, kind, name, whole, anchor] of [
  ["table:house/shields", "table", "house/shields", "table:house/shields", ""],
  ["calculator:house.attack", "calculator", "house.attack", "calculator:house.attack", ""],
  ["house/attacking#c#-minor", "page", "house/attacking", "house/attacking", "c#-minor"],
  ["house#cover", "page", "house", "house", "cover"],
]) {
  test(`${text} is read in its parts`, () => {
    assert.deepEqual(parseTarget(text), { kind, name, whole, anchor });
    assert.equal(rulesetOf(parseTarget(text)), "house");
  });
}
