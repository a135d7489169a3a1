import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { notesOf } from "../../tableside/web/js/search/entries.js";
import { linesToShow, wordsToMark } from "../../tableside/web/js/search/excerpt.js";
import { isSure, Library } from "../../tableside/web/js/search/library.js";
import { textIn } from "../../tableside/web/js/search/passages.js";
import { initials, nearly, placesOf, stem, words } from "../../tableside/web/js/search/words.js";

const bold = (inside) => ({ tag: "strong", inside });

/** A ruleset of sections, indexed as the build does it but with each word and each record in a file of its own. */
function indexed(id, title, sections, files, aliases = []) {
  const postings = new Map();
  const add = (field, found, entry) => {
    for (const word of found) {
      const fields = postings.get(word) ?? {};
      postings.set(word, { ...fields, [field]: [...(fields[field] ?? []), entry] });
    }
  };
  const dotted = (text) => initials(words(text)).map((short) => `.${short}`);
  const records = Object.entries(sections).map(([name, lines], entry) => {
    add("name", words(name), entry);
    add("initials", dotted(name), entry);
    add("text", words(lines.join(" ").replaceAll("*", "")), entry);
    for (const [, lead] of lines.join(" ").matchAll(/\*(.*?)\*/g)) {
      add("lead", words(lead), entry);
      add("leadInitials", dotted(lead), entry);
    }
    const passage = (line) => line.split("*").map((part, at) => (at % 2 ? bold(part) : part));
    return { kind: "section", title: name, trail: [], lines: lines.map((line) => ["", passage(line)]) };
  });
  for (const word of aliases.flatMap(([, said]) => words(said.join(" ")))) postings.set(word, postings.get(word) ?? {});
  const vocabulary = [...postings.keys()].sort();
  const file = (name, content) => {
    files.set(`${id}/${name}`, content);
    return `${id}/${name}`;
  };
  return {
    id,
    title,
    names: [id, title],
    aliases,
    kinds: [["section", records.length]],
    nameWeights: records.map((record) => words(record.title).length),
    rowsShown: {},
    tablesIn: {},
    abbreviations: [],
    vocabulary: vocabulary.join(" "),
    wordFiles: vocabulary.map((word, at) => [at, file(word, [[1, postings.get(word)]])]),
    recordFiles: records.map((record, at) => [at, file(record.title, [record])]),
    rangeFile: file("ranges", []),
  };
}

function shelf() {
  const files = new Map();
  const tale = "They keep to the hills and raid by night, with great speed. ".repeat(13);
  const rulesets = [
    indexed(
      "duel",
      "Dice Duel 2",
      {
        "Dice Duel": ["An overview: cover, and lying prone."],
        Cover: ["Add 2."],
        Prone: ["Take 1."],
        Flanking: ["Add 1."],
        "Alter Position": ["Takes an action."],
        "Magic Missile": ["Always hits."],
        "Goblin Warrior": [tale, "*Armor Class:* 15", tale, "*Speed:* 30 ft."],
        "Goblin Boss": ["*Armor Class:* 17"],
      },
      files,
      [
        ["alter position", ["stand up"]],
        ["flanking", ["attack side", "pincer"]],
      ],
    ),
    indexed(
      "magic",
      "Magic",
      { Prone: ["Take 20."], "Point Blank": ["Add 30."], Missile: ["Far."], Altar: ["Holy."] },
      files,
    ),
    indexed("kassen", "合戦", { 戦闘: ["攻撃側はダイスを振り装甲値を引く。"], 武器: ["長剣"] }, files),
  ];
  const loaded = new Set();
  const load = async (name) => {
    loaded.add(name);
    return files.get(name);
  };
  return { library: new Library(rulesets, load), loaded };
}

const nameOf = async (hit) => `${hit.book.contents.id}: ${(await hit.book.entry(hit.id)).record.title}`;

test("a query is cut into the same words as the build cuts text", () => {
  const cases = JSON.parse(readFileSync(new URL("words.json", import.meta.url), "utf8"));
  for (const [text, expected] of Object.entries(cases)) assert.deepEqual(words(text), expected, text);
});

test("spellings and endings share a stem, and other words do not", () => {
  for (const pair of ["armour armor", "defence defense", "manoeuvres maneuvering", "parried parry"]) {
    assert.equal(...pair.split(" ").map(stem));
  }
  assert.notEqual(stem("four"), stem("for"));
});

test("a near spelling is one slip or swap away", () => {
  const typed = ["flnak", "flan", "flanks", "blank", "plonk"];
  assert.deepEqual(
    typed.filter((word) => nearly("flank", word)),
    typed.slice(0, 4),
  );
});

for (const [query, read, first, game = ""] of [
  ["flank", "duel", "duel: Flanking"],
  ["stand up", "duel", "duel: Alter Position"],
  ["how do i flank someone", "duel", "duel: Flanking"],
  ["what if im lying on the ground", "duel", "duel: Prone"],
  ["can i stand him up", "duel", "duel: Alter Position"],
  ["what if i swing at his side", "duel", "duel: Flanking"],
  ["side attacks", "duel", "duel: Flanking"],
  ["pinc", "duel", "duel: Flanking"],
  ["hiding behind a wall", "duel", "duel: Cover"],
  ["pointblank", "magic", "magic: Point Blank"],
  ["PB", "magic", "magic: Point Blank"],
  ["装甲値", "kassen", "kassen: 戦闘"],
  ["長", "kassen", "kassen: 武器"],
  ["dice duel cover", "", "duel: Cover", "Dice Duel 2"],
  ["prone in diceduel", "magic", "duel: Prone", "Dice Duel 2"],
  ["dice duel 2 prone", "", "duel: Prone", "Dice Duel 2"],
  ["magic prone", "duel", "magic: Prone", "Magic"],
  ["dice duel", "magic", "duel: Dice Duel", "Dice Duel 2"],
  ["magic missile", "duel", "duel: Magic Missile"],
]) {
  test(`"${query}" in ${read || "no ruleset"} finds ${first}`, async () => {
    const results = await shelf().library.search(query, read);
    assert.deepEqual([await nameOf(results.here[0]), isSure(results.here[0]), results.game], [first, true, game]);
    assert.equal(new Set(results.here.map((hit) => hit.book)).size, 1);
  });
}

test("a guess is marked, and another ruleset's true match is not", async () => {
  const { here, elsewhere } = await shelf().library.search("alter", "magic");
  const described = (hits) => Promise.all(hits.map(async (hit) => [await nameOf(hit), hit.guessed]));
  assert.deepEqual(await described(here), [["magic: Altar", true]]);
  assert.deepEqual(await described(await elsewhere()), [["duel: Alter Position", false]]);
});

test("a hit that lacks a word is partial", async () => {
  const { here } = await shelf().library.search("flanking underwater", "duel");
  assert.deepEqual([await nameOf(here[0]), here[0].partial], ["duel: Flanking", true]);
});

for (const [stat, line] of [
  ["ac", ["", bold("Armor Class:"), " 15"]],
  ["armour class", ["", bold("Armor Class:"), " 15"]],
  ["speed", ["", bold("Speed:"), " 30 ft."]],
]) {
  test(`a name and "${stat}" shows the value in the first hit`, async () => {
    const [hit] = (await shelf().library.search(`goblin warrior ${stat}`, "duel")).here;
    const entry = await hit.book.entry(hit.id);
    const shown = linesToShow(entry.record, wordsToMark(hit, entry)).map((at) => entry.record.lines[at][1]);
    assert.deepEqual(shown, [line]);
  });
}

test("a short rule is shown whole, and a long one from the line that answers", () => {
  const rule = (count) => ({
    title: "Prone",
    lines: Array.from({ length: count }, (_, at) => ["", `${"You are down. ".repeat(14)}Line ${at}.`]),
  });
  assert.deepEqual(linesToShow(rule(3), [["prone"]]), [0, 1, 2]);
  assert.deepEqual(linesToShow(rule(9), [["prone"], ["7"]]), [0, 1, 7]);
});

test("a cell's text leaves out footnote marks and the tray's sign, and keeps what only looks like HTML", () => {
  const sign = { tag: "button", inside: "±", attributes: { "aria-label": "Add" } };
  const cell = [bold(["+2", { tag: "sup", inside: "2" }]), { tag: "br", inside: "" }, "<sup>1</sup> &amp;", sign];
  assert.equal(textIn(cell), "+2 <sup>1</sup> &amp;");
  assert.deepEqual(notesOf({ notes: ["At night.", "On foot."] }, ["Ambush", cell]), [[2, "On foot."]]);
});

test("a query loads only its own words, and no record before a hit is drawn", async () => {
  const { library, loaded } = shelf();
  await library.search("magic missile", "duel");
  assert.deepEqual([...loaded].sort(), ["duel/magic", "duel/missile"]);
});

test("marks fall on whole words, and within text that has no spaces", () => {
  const text = "Épée, épées: 振り装甲値を";
  const places = placesOf(text, new Set(["epee", ...words("装甲値")]));
  assert.deepEqual(
    places.map((place) => text.slice(...place)),
    ["Épée", "装甲値"],
  );
});

test("a word is found at every letter, although its start may be an everyday word", async () => {
  const files = new Map();
  const book = indexed("crypt", "Crypt", { Relics: ["A cursed flyer with a saving throw."], Cover: ["Add 2."] }, files);
  const library = new Library([book], async (name) => files.get(name));
  for (const typed of ["cur", "curs", "fly", "sav"]) {
    const { here } = await library.search(typed, "crypt");
    assert.deepEqual(await Promise.all(here.filter(isSure).map(nameOf)), ["crypt: Relics"], typed);
  }
});
