title: Action Point Combat
short: Action Points
accent: "#8a5a00"
emblem: material/timer-sand
credit: Retold from "Combat Turn Synthesis", first published in the world "Primal Dawn" on worldanvil.com.
aliases:
  action points: AP
  armour: armor
  defenceless: defenseless
  helpless, asleep, unaware: defenseless
  maneuver: manoeuvre
  conditions: effects
  distance: range
  rng: range
  stealthed: stealth
  action economy, how many points, points per turn, my turn, leftover, unspent, save points, carry over: action points
  walk: move
  run, dash: sprint
  get up, go prone, drop prone, lie down, hit deck, dive: stand up prone
  tumble, flip, cartwheel: acrobatics
  hide, creep, move quietly: sneak
  shake off, snap out, get rid shaken, remove shaken, end shaken, end stun, recover stun, wake up: recover
  unsheathe: draw
  pull out, ready weapon, switch weapons, swap weapons: draw
  pouch, belt: item pocket
  bag, pack, rummage, dig: item backpack
  cost shoot, cost shot, ap shoot, points shoot, cost fire, ap fire: ranged attack
  dagger attack, knife attack, light weapon, small weapon, cost dagger, cost knife, ap dagger: light melee attack
  heavy weapon, greatsword, two hander, big weapon, maul, great axe, warhammer: heavy melee attack
  spear attack, halberd attack, cost spear, ap spear, cost halberd, points spear: polearm attack
  punch, kick, cost punch, ap punch: unarmed attack
  shout, yell, speak: talk scream
  to hit, how attack, roll hit, tie hit, meet difficulty: attacking
  wound penalty, toughness, injured, parry, dodge, block: wounds defences
  aim twice, aim longer, aim stack, maximum aim, aim bonus, aim again, aim limit: aiming
  quarter cover, little cover, slight cover, low cover: cover light
  behind wall, behind tree, behind rock, take cover: cover
  half cover, half behind, half hidden, partial cover, waist high: cover medium
  three quarters, mostly behind, mostly hidden, mostly covered, good cover: cover heavy
  full cover, total cover, arrow slit, almost completely, almost fully, barely visible, peeking: cover near total
  dusk, twilight, low light, poor light, torchlight, candle, moonlight, gloom, bad light, shadows: dim light
  night, dark: darkness
  total darkness, complete darkness, pitch black, total blackness, no light, blind, cant see: pitch dark
  4xLR: extreme range
  very far, really far, maximum range, super far, beyond long range: extreme range
  mid range: medium range
  far shot, long shot, long distance, far away: long range
  two weapons: dual wielding
  two swords, both weapons, off hand, each hand, akimbo, twin, two daggers: dual wielding
  running target, shoot running, shoot moving, shoot runner, target runs, target moves: moving target
  shoot adjacent, shoot in melee, shoot next to, shoot close, close range, up close, bow in melee: point blank
  lying down, on ground, knocked down, downed target: prone opponent
  fists against weapon, unarmed against weapon, punch armed, bare hands against, no weapon: reach unarmed melee
  against spear, against polearm, longer weapon, he has spear, outreach, vs spear: reach melee polearms
  giant, bigger enemy, huge, larger enemy, bigger than me, im smaller, ogre, big monster: size small to large
  tiny, smaller enemy, smaller than me, im bigger, little creature, small target: size large to small
  equilibrium: balancing
  tightrope, ledge, beam, narrow, unsteady, bad footing, boat, wobbly, slippery: balancing
  easier to hit, exposed, open: vulnerable
  rattled, staggered: shaken
  net, caught, web, vines, snared, stuck, tangled: entangled
  tied up, restrained, pinned, shackled, hogtied, immobilised: bound
  knocked out: knockout
  unconscious, out cold, passed out: knockout
  dying, near death, brink death, deaths door, downed: incapacitated
  blood loss, bleed: bleeding out
  fear, terror, sanity: horror
  called shot: precision strike
  hit location, body part, aimed strike, targeted attack, specific part: precision strike
  headshot: precision strike head
  aim head, heart, throat, neck, eye, vital organs, groin: precision strike head
  wrist, fingers, weapon hand: precision strike hand
  knee, kneecap, foot, thigh: precision strike legs
  held item, what holding, thing holding, shoot object, hit item, destroy item, lantern: precision strike item
  gap armor, chink, weak spot, bypass armor, ignore armor, around armor, past armor, no armor, visor: unarmored area
  knock weapon, out of hand, drop his weapon, take weapon, keep weapon: disarm
  trip: sweep
  knock down, knock prone, leg sweep, take down: sweep
  shove, knock back, bull rush, off cliff, running start: push
  grab, wrestle, tackle, hold, pin: grapple
  bite: natural weapons
  claw: natural weapons
  horns, teeth, fangs, tail, talons: natural weapons
  power attack: savage attack
  wild attack: savage attack
  reckless attack: savage attack
  all out, berserk, frenzy, wild swing, brutal, go all in: savage attack
  flanking: swarming
  gang up, outnumber, surround, more allies, on one, numbers advantage: swarming
  backstab: sneak attack
  from behind, assassinate, attack sleeping, attack unaware, from hiding, stealth attack: sneak attack
  surprise round, lie in wait, sneak up, get drop: ambush
  cheap shot, sucker punch, mid conversation, attack while talking, without warning, first punch: suckerpunch
  attack of opportunity: opportunity attack
  free attack: opportunity attack
  aoo, runs away, flee, retreat, leave melee, disengage, parting shot: opportunity attack
  melee horseback, sword horseback, swing horse, fight horseback: mounted melee
  horse archery, shoot horseback, bow horseback, reload horseback, aim horseback, shoot riding: mounted ranged
  fall off horse, stay saddle, stay on horse, hit while riding, unhorsed: mounted taking damage
  thrown horse, knocked off: mounted taking damage
  lance, joust, cavalry charge, charge horse: mounted charge
  coup de grace: execution
  finish off, mercy kill, kill downed, kill dying, kill unconscious, slit throat: execution
  poison: stinking blade
  infect, disease, filth, poop, shit, faeces, feces, dirty blade, coat blade, smear, rot: stinking blade
  spit, saliva, acid: spitting
  break door, break object, smash, destroy object, attack object, break lock, chop door, kick door: break stuff
  opposed roll, tie contest, raise: contested rolls
terms:
  AP: actionpoints/actions#action-points
  Precision Strike: actionpoints/specials#precision-strikes
  Sneak Attack: table:actionpoints/specials#sneak-attack
  Unstable: actionpoints/specials#mounted
screen:
  - table:actionpoints/costs
  - table:actionpoints/complications
  - table:actionpoints/effects
  - table:actionpoints/specials
tables:
  checklist: {title: A turn in order}
  costs: {title: Action costs, hidden: [Class, Weapon]}
  effects:
    title: Effects
    terms: true
    modifiers: {Modifier: {column: Applies to}}
    hidden: [Applies to, Implies, Bars]
    notes:
      - The details are in an article that the original does not include.
      - By [ruling](table:actionpoints/rulings#defenseless).
  complications:
    title: Complications
    key: [Complication, Case]
    modifiers: {Diff.: difficulty, Dmg.: damage}
    exclusive: Complication
    hidden: [Weapons, Also]
    notes:
      - Four times long range. The original gives no distances.
      - "Two weapons make the attack easier, unless the [ruling](ruling:actionpoints/dual) is changed to a penalty."
      - There are exceptions, which the original does not name.
      - Not against a knife.
  specials:
    title: Special attacks
    modifiers: {Diff.: difficulty, Dmg.: damage}
    exclusive: Group
    hidden: [Weapons, Strike, Group, Offer]
    notes:
      - "The limit is on the bonus, unless the [ruling](ruling:actionpoints/aim) is changed to count the AP spent."
      - "Having more allies lowers the difficulty, unless the [ruling](ruling:actionpoints/swarming) is changed to raise it."
      - The original does not include the table of objects.
  rulings: {title: Rulings, key: ID, hidden: [ID]}
  sample-fighters: {title: Sample fighters}
