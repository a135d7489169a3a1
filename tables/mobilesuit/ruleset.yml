title: Mobile Suit Combat 2.5
short: Mobile Suit
accent: "#5b3a8c"
emblem: material/robot
credit: Retold from "Combat Rules 2.5", first published in 2018 at mssagashattered.proboards.com/thread/635/combat-rules-2.
aliases:
  akimbo: dual wield
  ammo: reload
  armor: armour
  crit: critical
  dodge: evasion
  fist: unarmed
  maneuver: manoeuvre
  mech: machine
  pistol whip: gun clubbing
  riposte: counterattack
  spear: polearm
  surprise: ambush
  to hit: accuracy
  turn order: initiative
  two weapons: dual wield
  1h: one-handed
  2h: two hands
  two guns: dual wield
  both hands: two hands
  focus: flanking
  distracted: flanking
  gang up: flanking
  shoot down: intercept
  pick up: dropped
  body part: redirection
  hit location: redirection
  armour class: evasion rating
  ac: evasion rating
  block: parry
terms:
  Awakening: table:mobilesuit/pilot-stats#awakening
  Dual Wield: mobilesuit/weapons#dual-wielding
  Evasion Rating: table:mobilesuit/machine-stats#evasion-rating
  Mobility: table:mobilesuit/machine-stats#mobility
  Weapon Draw: table:mobilesuit/actions#weapon-draw
screen:
  - mobilesuit/attacking#attack-roll
  - table:mobilesuit/accuracy
  - table:mobilesuit/ranges
  - mobilesuit/parrying#parrying
  - mobilesuit/redirecting#redirection-roll
  - table:mobilesuit/hits
  - table:mobilesuit/defence
  - table:mobilesuit/melee-types
  - table:mobilesuit/weights
  - table:mobilesuit/damage
  - table:mobilesuit/unarmed
  - table:mobilesuit/numbers
tables:
  accuracy:
    title: Attack modifiers
    notes: ["Only if the gun [weighs under 5](table:mobilesuit/numbers#steady-gun-weight)."]
    modifiers: {Accuracy: attack}
    exclusive: Group
    hidden: [Group]
  actions:
    title: Actions and their costs
  arena:
    title: Arena conditions
  damage:
    title: Damage modifiers
  defence:
    title: Defence modifiers
    notes: [The pilot knows that an enemy is about but cannot detect or identify them.]
    modifiers: {Modifier: defence}
    exclusive: Group
    hidden: [Group]
  hits:
    title: Defences against each kind of hit
  machine-stats:
    title: Machine stats
  melee-types:
    title: Bonuses by melee weapon type
    notes:
      - No bonus for the type, but many Strike weapons have one of their own.
      - The parry bonus is against melee weapons or attacks.
    modifiers: {Own parry: defence, Enemy parry: defence, Enemy redirection: defence}
  numbers:
    title: Key numbers
  pilot-stats:
    title: Pilot stats
  ranges:
    title: Combat ranges
    modifiers: {Attack in melee or grapple: attack, Parry: defence}
    exclusive: true
    terms: true
  rulings:
    title: Rulings
    key: ID
    hidden: [ID]
  stat-scale:
    title: Guessed scale from stat score to modifier
  unarmed:
    title: Unarmed damage by tier
  unarmed-weight:
    title: Unarmed weight for dual wielding
  weights:
    title: Weapon size and weight classes
  sample-fighters: {title: Sample fighters}
