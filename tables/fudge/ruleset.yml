title: Fudge Detailed Combat
short: Fudge
accent: "#862317"
emblem: material/sword-cross
credit: Retold from "Detailed Combat", first published at fudgefountain.blogspot.com/2020/08/detailed-combat.html.
ladder: fudge/ladder
aliases:
  initiative: action phases
  turn order: action phases
  when act, when go, my phases, which phase, how many phases, how many actions, countdown, act often: action phases
  actions per round, go first, seconds round, round length, round last: action phases
  turn: round
  my turn, same phase, same time, share phase, simultaneous, tie phase, tie initiative, kinds action: round
  reaction time, how many primary, number primary, which primary, how many secondary: combat reflexes
  movement allowance: movement rate
  how far move, how far walk, how fast, move speed, walk speed: movement rate
  attributes, characteristics, ability scores: stats
  whole round, entire round, whole turn: full actions
  magic, scroll, wand, potion, magic item: cast spell
  maintain spell, sustain spell, keep spell: concentrate on spell
  counterspell, stop spell, block spell: countering spells
  remove spell, end spell, cancel spell, break spell: dispelling
  close in, move and attack, walk up attack, move up attack, step in, advance, approach, close gap: close to engage
  vault, acrobatics, tumble, somersault: leap
  retreat: turn and flee
  run away, withdraw, disengage: turn and flee
  get up: alter position
  stand up: alter position
  lie down: alter position
  go prone, drop prone, kneel down, change stance, change position: alter position
  step attack, move while attacking: combat action
  swap weapons, switch weapons, change weapons, different weapon: exchange weapons
  talk, command, shout orders, instructions: give orders
  get on horse, get off horse, saddle, vehicle, car: mount dismount
  look around, survey, scan, assess, scout, search, spot hidden, battlefield, take stock: observe situation
  pull out, unsheathe, pick up, ready weapon, quick draw: draw weapon
  put away, holster, stow: sheathe weapon
  task, pick lock, open door, pull lever, complex, skill use, interact: perform action
  magazine, change clip, swap clip, new clip, change ammo, battery: reload ammo clip
  ammo: bullets
  crank crossbow, wind crossbow, cock crossbow, reload crossbow, reload heavy crossbow: load crossbow
  death: wounds
  damage, die, hit points, injury, wound level, wound penalty, wounds stack, armour, how hurt: wounds
  groggy, dizzy, woozy: dazed
  knocked down, on ground: prone
  concentration, underfoot, crowded, chaos, ally close, ally in way, bump, noise: distractions
  cramped, tight space, narrow, corridor, hallway, tunnel, low ceiling, confined, forest, indoors: restrictions
  defense: defence
  offense: offence
  default defence, normal defence, basic defence, standing defence, passive defence: base defence
  defence without action, do nothing, just stand, free defence, out of parries: base defence
  no action left, armour class: base defence
  sneak attack, asleep, helpless, not see coming, oblivious, not defend, not resist, stand still: unaware
  block: parrying
  block attack, block hit, how many parry, how many block, parry limit, parry last, skill parry: parrying
  riposte, counterattack, parry then attack, parry still attack, wait opening: half-parry
  how many dodge, dodge limit, dodge last, dodge roll, dodge damage: dodging
  parry missile, dodge missile, defend missile, defend shot, defend thrown, being shot: against missiles
  buckler, tower shield, big shield, shield bonus: shields
  wrestle: grapple
  grab, hold, tackle, headlock, choke, bear hug: grapple
  pin, pin down, restrain, hold down, overpower, immobilise, submission, help grapple, pile on: subduing
  escape grapple, break grapple, break hold, escape hold, break free, being grabbed, attack while grabbed: escaping grip
  ground fighting, takedown, take ground, wrestle ground, drag down, on top: going ground
  lasso, net, whip, bolas, tie up, snare, wrap: entangle
  escape net, escape rope, escape entangle, cut rope, cut net, cut free, break rope, break chain, untie: escaping bonds
  to hit, how attack, roll hit, tie hit, tie attack, tie defence, melee attack roll: attack roll
  difficult terrain, bad footing, rough ground, slippery ground, stairs, sand, snow: treacherous ground
  crouch: kneeling
  backstab: rear
  behind: rear
  behind me, attack backwards, over shoulder: attacking to rear
  beside me, my side, my flank, flanking me: attacking flanker
  darkness, dark, eyes closed, blindfold: blind
  fog, smoke, dim, dust eyes, sand eyes, half blind, poor light, low visibility: partially blinded
  ambushed, off guard: surprised
  invisible attacker, unseen attacker, defend blind, defend dark: unable see attacker
  shoot blind, shoot dark, shoot invisible, shoot cant see: unable see
  reach: engagement
  weapon length, too close, too far, dagger range, spear range, longer weapon, weapon reach: engagement
  get closer, get inside, close distance, keep distance, step back, back up: changing distance
  keep at bay, open distance: changing distance
  get past, run past, get by, get around, push past, sneak past, break through, leave melee, blocking way: slipping past
  attack of opportunity, free attack, parting shot: slipping past
  extra attack: second strike
  attack twice: second strike
  attack again, second attack, two attacks, multiple attacks: second strike
  knock down: bash
  push: bash
  shove: bash
  knock back, slam, send flying, heavy blow, stagger: bash
  knockback: driven back
  unhorse, off horse, knock rider, bash horse, out of sky, flying, airborne: flyer rider
  stab: thrust
  lunge: thrust
  poke, jab, impale: thrust
  judo, body slam, suplex, hip toss, flip, throw him, throw enemy, throw person, throw someone: throw
  leg sweep, sweep legs, hook leg, kick legs, knock off feet: trip
  knock weapon, out of hand, take weapon, weapon flies, weapon lands, keep weapon, drop his weapon: disarm
  sunder, break weapon, break sword, weapon strength: breaking weapon
  disarm bare hands, grab weapon, snatch weapon, wrest weapon: unarmed disarm
  haft, shaft, spear butt, other end, blunt end, back end, staff end: butt stroke
  throw weapon: hurl weapon
  throw knife, throw spear, javelin: hurl weapon
  throw sword, throw axe, throw any weapon, throw melee weapon, throwing range, far throw weapon: hurling strike
  ranks, adjectives, skill levels, trait values: ladder
  RD: relative degree
  margin, win by, beat by, degree success: relative degree
  crit: critical
  fumble, botch: critical
  contest, versus: opposed rolls
  ranged attack, how shoot, range penalty, range modifier: missile attack
  friendly fire: firing into melee
  shoot into melee, hit ally, shoot ally, stray shot, shoot into fight, shoot crowd: firing into melee
  shoot while engaged, shoot in melee, shoot adjacent, bow in melee, gun in melee, shoot threatened: engaged melee
  half cover, behind cover, take cover, behind wall, behind tree: partial cover
  moving target, running target, shoot runner, zigzag: moving
  scope: aiming
  laser sight, red dot, take aim, keep aiming, same target, switch target, change target, new target: aiming
  automatic fire, rate of fire, three round burst, machine gun, smg: bursts
  full auto: long burst
  empty magazine, mag dump, hold trigger: long burst
  suppressive fire: sprays
  covering fire, area fire, strafe, sweep room, shoot everyone, shoot group, shoot several: sprays
  untrained: shooting wild
  no gun skill, never shot, unskilled, spray and pray, panic fire, blaze away, fire wildly: shooting wild
  technique: specialization
  special move, feat, talent, learn move, manoeuvre: specialization
  trick shot, bend arrow, curve arrow, around corner, around cover: curved shot
  shoot further, extra range, longer range, extend range, beyond range, maximum range: far shot
  rapid shot: quick shot
  two arrows: quick shot
  multiple arrows, several arrows, more arrows, shoot faster, bow twice: quick shot
  spin attack: whirlwind attack
  cleave: whirlwind attack
  spinning, twirl, attack everyone, attack all around: whirlwind attack
  called shot, headshot, shoot weapon hand, specific spot, body part, hit location: aimed shot specialization
  fight blind, invisible enemy, without seeing: blind fighting
  scissor, catch blade, trap blade, break with two weapons: fire stones
  from hip, hip fire, without aiming: hipshot
  after miss, missed again, missed second, retry attack: lightning strike
  pommel, hilt, handle: pummeling attack
  backhand, any direction, without turning, behind no penalty: reverse cut
  shoot while moving, shoot while running, shoot while walking, run and gun, move and shoot: running shot
  hit with shield, shield slam, shield attack, shield damage, ram shield: shield bash
  crushing blow, power attack, mace, hammer, smash: smashing blow
  dual wield: two-weapon
  akimbo: two-weapon
  left hand: off hand
  weak hand, wrong hand, other hand, second weapon: off hand
  attack both weapons, attack two weapons, two enemies, two targets, split attacks, different targets: double attack
  parry two weapons, parry both weapons, double parry, cross blades: parrying both
terms:
  Combat Reflexes: fudge/abilities#combat-reflexes
  Movement Rate: fudge/abilities#movement-rate
  Relative Degree: fudge/rolls#relative-degree
  Rolled Degree: fudge/rolls#rolled-degree
  Second Strike: fudge/methods#second-strike
  Distraction Penalty: fudge/conditions#distractions
  Restrictions: fudge/conditions#restrictions
  Entangled: fudge/grappling#entangle
  Half-Parry: fudge/defence#half-parry
  4dF: fudge/rolls#fudge-dice
screen:
  - table:fudge/ladder
  - table:fudge/phases
  - table:fudge/movement
  - fudge/actions#actions-at-a-glance
  - table:fudge/melee-attack
  - table:fudge/melee-defence
  - table:fudge/missile-attack
  - table:fudge/missile-defence
  - table:fudge/defences
  - table:fudge/shields
  - table:fudge/engagement
  - table:fudge/modifiers
  - table:fudge/aim
  - table:fudge/fire-modes
  - table:fudge/effects
  - table:fudge/bash
  - table:fudge/conditions
  - table:fudge/wounds
tables:
  aim:
    title: Aiming
    modifiers: {Attack: attack}
    exclusive: Group
    hidden: [Group]
  averages:
    title: Average of Will (down) and Perception (across)
    grid: true
  bash:
    title: Bash modifiers
    notes: ["Treacherous ground, climbing, running and the like.", "Leaping, riding, flying and the like."]
    modifiers: {Modifier: bash}
    exclusive: Group
    hidden: [Group]
  bonds:
    title: Hit points of bonds
  conditions:
    title: Conditions
    modifiers: {All actions: attack}
    terms: true
  crossbows:
    title: Loading a crossbow
  curved-shot:
    title: Curved Shot
    notes: ["The original gives the same angle as for Superb."]
  damage:
    title: Damage of special attacks
    hidden: [Used in]
    modifiers: {Damage: damage}
  defences:
    title: Ways to defend
  effects:
    title: Special effects
  engagement:
    title: Attack modifier by engagement distance
    notes: ["N/A: the weapon cannot attack at that distance."]
    grid: true
    modifiers: {Short weapon: attack, Medium weapon: attack, Long weapon: attack}
    exclusive: true
  far-shot:
    title: Far shot
  fire-modes:
    title: Fire modes
    notes:
      - Some guns fire 3 bullets.
      - Counts as a Medium spray, or as a Short spray with fewer than [6](table:fudge/numbers#wild-fire-minimum) bullets left.
    modifiers: {Attack: attack, Damage: damage}
    exclusive: true
    hidden: [Target, Aimed, Needs]
  full-actions:
    title: Full actions
  hurling:
    title: Hurling Strike
    modifiers: {Attack: attack, Damage: damage}
    exclusive: true
  ladder:
    title: Trait ladder
  melee-attack:
    title: Melee attack circumstances
    notes: ["After a run of [3](table:fudge/numbers#shortest-charge) m or more."]
    modifiers: {Attack: attack, Damage: damage}
    exclusive: Group
    hidden: [Group]
  melee-defence:
    title: Melee defence circumstances
    notes: [This level takes the place of base defence.]
    modifiers: {Defence: defence}
    exclusive: Group
    hidden: [Group]
  methods:
    title: Attack methods
    hidden: [Melee attack]
  missile-attack:
    title: Missile attack circumstances
    notes:
      - After a miss, roll 4dF. On [Poor](table:fudge/numbers#stray-shot) or worse the shot hits the wrong fighter.
    modifiers: {Attack: attack}
    exclusive: Group
    hidden: [Group]
  missile-defence:
    title: Missile defence circumstances
    notes: [This level takes the place of base defence.]
    modifiers: {Defence: defence}
    exclusive: Group
    hidden: [Group]
  modifiers:
    title: Modifiers from actions and moves
    notes:
      - On defence, this goes on a parry or a dodge check, if that action was taken on a Secondary phase. It never lowers base defence.
      - The target also loses all defence bonuses.
    modifiers: {Attack: attack, Defence: defence}
    hidden: [Attacker, Defender]
  movement:
    title: Movement Rate
  numbers:
    title: Key numbers
  paces:
    title: Distance by action
  phases:
    title: Action phases, by their numbers in the countdown
  primary-actions:
    title: Primary actions
  reflexes:
    title: Combat Reflexes
  rulings:
    title: Rulings
    key: ID
    hidden: [ID]
  sample-fighters:
    title: Sample fighters
  secondary-actions:
    title: Secondary actions
  shields:
    title: Shields
    notes:
      - The original gives a [Melee offence](ruling:fudge/shield-offence) and never says what it is for.
      - Bashing damage with the [Shield bash](table:fudge/specializations#shield-bash) specialization.
    modifiers: {Melee defence: defence, Missile defence: defence}
    exclusive: true
  specializations:
    title: Weapon specializations
    hidden: [On the sheet]
  stats:
    title: Stats
  weapons:
    title: The action that each weapon's attack takes
    hidden: [Counts as]
  wounds:
    title: Wounds, from the parent game
    modifiers: {Penalty: attack}
    exclusive: true
