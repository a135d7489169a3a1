/** How people talk at a table, whatever the game: the filler of a question, and everyday words for rules' words. */

import { SMALL, stem } from "./words.js";

const setOf = (/** @type {string} */ text) => new Set(text.trim().split(/\s+/));

export const PRONOUNS = setOf("i im ive you he hes she shes it we they theyre that this my");

/** These may stand inside a phrase: "knock him over". */
export const OBJECTS = setOf("a an the him his her me my them their it someone somebody");

/** A query with any of these is a question, and no rule's name. */
const ASKING = setOf("how what whats when where why who which can cant do does did should i im my me him her if is");

/** These never decide the order of hits, and no hit needs them. */
const FILLER = setOf(`
  about actually after again against allowed already also am another any anybody anyone anything around because been
  before being but could cannot didnt doesnt doing dont during else even ever exactly gets getting give gives go goes
  going gonna got guy guys had happen happens has have having help helps hers herself himself his id ill into isnt its
  just kind know let lets like made make makes may mean means mid might mine must myself need needed needs not now okay
  once only onto our please possible put really right rule rules say so some somebody someone someones something
  sort still such take takes taking than thats their them then there theres these thing things those though through too
  try trying until us use used uses using very wanna want wants was way were whether whom whos whose will without wont
  work works would yet youre yourself dude everything hasnt havent itself wasnt went worked`);

/** These tell hits apart, but a hit that lacks one still answers. */
const VAGUE = setOf(`
  add all away back bad best better big both cost count different down each enemy every far fight fighting foe good hard
  keep less long lot more most never new next no normal number off one opponent other out over own per person roll rolled
  rolling same special start stop target time times up worse`);

/**
 * Before the colon are words that rule books use for one thing, and each finds the others. After it are words and
 * phrases that find them all.
 */
const MEANINGS = `
  attack strike: swing, swung, hit, whack, smack, slash, chop, stab, swipe, struck, lash out
  hit: land, connect, whack, smack, bonk, clobber
  shoot shot fire: snipe, blast, gun down, open fire
  missile ranged shot: arrow, bullet, bolt, projectile, gunfire, bow
  firearm gun gunpowder: pistol, rifle, musket, handgun, revolver, shotgun, blunderbuss, black powder
  bow: archer, archery, arrow
  weapon: sword, axe, blade, mace, club, gun, pistol, rifle, spear, knife, dagger, hammer, saber
  polearm: spear, halberd, pike, lance, glaive, staff
  knife knives dagger:
  sword: blade, saber, katana, longsword, greatsword, rapier
  melee: hand to hand, close combat, sword fight, brawl, scrum, toe to toe
  unarmed: punch, fist, barehanded, bare hands, bare handed, brawl, no weapon, without a weapon, empty handed, kick
  parry block deflect: fend off, ward off, stop a blow
  dodge evade evasion: duck, sidestep, avoid, out of the way, get out of the way, jump aside
  defend defence: protect, guard, block
  counter counterattack riposte: hit back, strike back, fight back, retaliate, attack back
  grapple wrestle grab grip: hold, held, tackle, seize, bear hug, hold down, hold on, restrain
  pin subdue: hold down, restrain, submit
  escape free: break free, get free, get loose, break out, get out, wriggle, struggle, slip out, untie
  bound entangled restrained bonds: tied up, tangled, rope, netted, snared, trapped, stuck, chained
  choke strangle: throttle, suffocate
  push shove: knock back, knockback, push back, drive back, force back, barge, ram
  trip sweep: knock down, knock over, take down, takedown, topple, off his feet, legs out
  throw hurl thrown: toss, chuck, fling, lob, flip, threw
  disarm: out of his hand, out of her hand, out of their hand, drop his weapon, drop her weapon, drop their weapon, take his weapon, knock away
  feint: fake, fake out, bluff, trick, juke, deceive
  taunt: insult, provoke, goad, mock, trash talk, angry, enrage
  charge: rush, run at, run in, run up, rush in, bull rush
  flee retreat disengage withdraw: run away, get away, back off, back away, back out, break off, leave, escape, bail, fall back, pull back
  move movement: walk, reposition, travel
  run sprint dash: ran
  fall: fell, fallen
  climb: scale, ladder
  fly flyer: airborne, in the air, wing
  jump leap: hop, vault
  speed: fast, quick, faster, quicker
  prone: lying, laying, flat on, lying down, lie down, lay down, on the ground, on the floor, knocked down, knocked over, fallen, fall over, on my back, hit the dirt, hit the deck
  stand: get up, get back up, getting up, on my feet, back on my feet, rise, stood
  ground floor: dirt, deck
  kneel crouch: squat, one knee
  mounted riding rider mount: horse, horseback, saddle, cavalry, steed
  rear: behind, backstab, from behind, in the back
  flank: from the side, surround, pincer, gang up
  outnumber swarm: gang up, surround, mob, team up, pile on, two on one, overwhelm
  surprise ambush unaware: get jumped, got jumped, sneak up, off guard, unawares, flat footed, unsuspecting, by surprise, drop on, see it coming, doesnt see, didnt see, hasnt seen, not seen, unnoticed, not looking
  sneak stealth hide hidden: creep, hid, unseen, sneaky
  cover: wall, barricade, hiding behind, hide behind, duck behind, crate, tree, obstacle, shelter
  darkness dark: night, dim, no light, pitch black, gloom
  blind blinded: cant see, cannot see, invisible, in the dark
  see sight: look, spot, notice, visible, saw, seen
  aim: line up, take aim, steady
  sights scope: optic, crosshair
  range distance: far, far away, distant, further, farther
  close adjacent: near, nearby, next to, beside, point blank, in my face, in his face
  reload load: mag, magazine, clip, ammo, out of ammo, refill
  ammunition ammo: bullet, arrow
  burst automatic: full auto, machine gun, rapid fire
  jam misfire: malfunction, backfire
  explode explosion explosive: blow up, blows up, bomb, grenade, blast
  draw ready: pull out, take out, unsheathe, whip out, equip, unholster, drew
  exchange switch swap change: trade
  sheathe stow: put away, holster
  drop: let go
  recover: pick up, shake off, snap out, get over, wear off, get rid
  backpack: bag, pack, rucksack, sack, inventory
  item: stuff, gear
  object: door, chest, furniture
  potion: drink, quaff
  initiative: go first, goes first, going first, act first, turn order, first to act, whose turn
  turn round:
  action: act
  delay: wait, hold off, hold action, overwatch, ready an action
  talk speak shout: yell, scream, call out, chat, speech, warn, tell
  damage wound: hurt, harm, injure, injury, dmg
  health: hp, hit points
  heal: cure, patch up, first aid, bandage
  death dying dead: die, kill
  execution kill: finish off, finish, coup de grace, slit
  unconscious knockout incapacitated: knock out, knocked out, pass out, black out, out cold, ko, faint
  stun: daze, dizzy, reeling, stagger, knock out
  winded fatigue exhaustion tiring: tired, exhausted, out of breath, stamina, worn out, wind
  helpless defenseless: asleep, sleeping, unconscious, paralysed, tied up
  fear frightened horror: scared, afraid, terrified, panic
  bleeding: blood
  critical: crit, nat 20, natural 20
  natural: nat
  fumble: botch, crit fail, critical fail, critical miss, nat 1, natural 1, mess up, screw up
  miss fail: whiff
  tie equal: same roll, same number, same result, tied, match, meet, exactly
  bonus: advantage, benefit, boost, buff, easier, plus
  penalty: minus, downside, drawback, harder, debuff, malus
  difficulty: hard, harder, dc, target number
  check test roll:
  win succeed success: won, successful, beat
  stack: add up, cumulative, combine, add together
  cannot: cant, unable
  not: cant, doesnt, dont, didnt, hasnt, isnt, wont, never, no
  requires needs: requirement, prerequisite
  opposed contest:
  armour: armored, plate, protection, chainmail
  ignore piercing: bypass, penetrate, get through, go through
  break destroy: smash, shatter, snap, wreck, bust, kick down, broke, broken
  location: body part
  head: headshot, face, skull, helmet
  foe enemy opponent target defender: victim, baddie, monster
  lose lost break: ruin, spoil, interrupt, cancel
  resist save: shrug off, withstand
  shield: buckler
  limb: arm, leg
  leg: knee, ankle
  hand: wrist, finger
  body: chest, torso, gut, stomach
  blunt butt pommel club bash: hilt, handle, pistol whip, flat of the blade, bludgeon
  thrust piercing: stab, lunge, poke, impale, skewer
  reach length: longer, shorter
  opportunity: free attack, free hit, free swing, parting shot, walk past
  spray cone area: spread, sweep, everyone, hose
  child: kid
  ally: friend, teammate, buddy, partner, companion, comrade, mate, party
  group: crowd, bunch, mob
  size: big, bigger, huge, giant, larger, small, smaller, tiny
  large heavy: big, huge, giant
  weight: heavy, weigh, heavier, lighter
  dual: akimbo, two weapons, two swords, two guns, two pistols, both weapons, each hand
  two: both, pair, double
  second extra: another, additional, again, follow up
  twice: again, two times, second time
  half: partial, halfway
  limit maximum: max, cap, at most
  lasts: duration, how long
  untrained unskilled: never trained, no training, no skill, without training, not trained
  practice sparring: training, friendly
  spell: magic, cast
  footing treacherous unstable: slippery, mud, muddy, ice, icy, rough ground, rough terrain, difficult terrain, uneven, rubble
`;

/** By the stems of a word or phrase. @type {Map<string, string[]> | undefined} */
let meanings;

/**
 * The rules' words that a word or a phrase may stand for.
 * @param {string} said With a space between its words.
 */
export function ruleWordsFor(said) {
  meanings ??= readMeanings();
  return meanings.get(keyOf(said)) ?? [];
}

function readMeanings() {
  /** @type {Map<string, string[]>} */
  const read = new Map();
  for (const line of MEANINGS.trim().split("\n")) {
    const [before, after] = line.trim().split(":");
    const meant = before.split(" ");
    for (const key of [...meant, ...after.split(",")].map(keyOf).filter(Boolean)) {
      read.set(key, [...(read.get(key) ?? []), ...meant]);
    }
  }
  return read;
}

/** What the ways to say a phrase share. @param {string} said */
export function keyOf(said) {
  const parts = said.trim().split(" ");
  const isInside = (/** @type {number} */ at) => at > 0 && at < parts.length - 1;
  return parts
    .filter((word, at) => !(isInside(at) && OBJECTS.has(word)))
    .map(stem)
    .join(" ");
}

/** @param {string[]} typed */
export function isQuestion(typed) {
  return typed.length > 1 && typed.some((word) => ASKING.has(word));
}

/** @param {string} word */
export function isFiller(word) {
  return SMALL.has(word) || FILLER.has(word) || ASKING.has(word) || PRONOUNS.has(word);
}

/** @param {string} word */
export function isVague(word) {
  return VAGUE.has(word);
}

/** Whether a word is known English, and so no slip of the finger. @param {string} word */
export function isEveryday(word) {
  return isFiller(word) || isVague(word) || ruleWordsFor(word).length > 0;
}
