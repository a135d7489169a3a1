title: TomHammer
short: TomHammer
credit: Retold from the house rules of the game "War of Souls (Warhammer)" on rpol.net, 2021.
accent: "#1f4e79"
emblem: material/hammer
aliases:
  armor: armour
  ballistic: ranged
  crit: critical
  gun: firearm
  headbutt: head butt
  knockdown: knock-down
  maneuver: manoeuvre
  outnumbered: to one
  pistol: firearm
  play by post: forum
  pummelling: pummeling
  turn order: initiative
  wrestle: grab
  push: manoeuvre
  shove: manoeuvre
  attack twice: swift attack
  multiple attacks: swift attack
  extra attack: swift attack
  cheap shot: dirty trick
  sucker punch: dirty trick
  left hand: off-hand
  exploding dice: ulric's fury
  max damage: ulric's fury
  doubles: fumble
  hold action: delay
  overwatch: delay
  friendly fire: firing into a group
  knock out: strike to stun
  reckless attack: all out attack
  practice: sparring
  lasso: entangling
terms:
  All Out Attack: table:tomhammer/actions#all-out-attack
  Dirty Trick: tomhammer/unarmed#dirty-trick
  Parry Stance: table:tomhammer/actions#parry-stance
  Standard Attack: table:tomhammer/actions#standard-attack
  Swift Attack: tomhammer/turns#swift-attack
  Ulric's Fury: tomhammer/damage#ulrics-fury
screen:
  - table:tomhammer/actions
  - table:tomhammer/situations
  - table:tomhammer/locations
  - table:tomhammer/parries
  - table:tomhammer/conditions
  - table:tomhammer/qualities
  - table:tomhammer/unarmed
  - table:tomhammer/numbers
  - table:tomhammer/fumbles-melee
  - table:tomhammer/fumbles-parry
# In the fumble tables, Applies lists what a fight does by itself, and Lasts says for how long: until the fighter's
# next `turn`, until they are `standing`, until it is `mended`, or for a number of rounds after this one. An injury's
# time is read from its Effect. In the masteries, Names holds the words by which a weapon is known to suit each.
tables:
  abbreviations:
    title: Other abbreviations
    terms: true
  actions:
    title: Actions
    modifiers: {To hit: attack}
    hidden: [Kind]
  conditions:
    title: Conditions and defence
    modifiers: {Dodge: defence, Parry: defence}
    hidden: [Use]
  delays:
    title: Sample delays
    key: [Action, Trigger, Target]
  fumbles-dodge:
    title: Dodge fumbles
    roll: lookup
    hidden: [Applies, Lasts]
  fumbles-gunpowder:
    title: Gunpowder fumbles
    roll: lookup
    hidden: [Applies, Lasts]
    notes: ["That table is not on this site. On 96 to 98, see the [ruling on misfires](table:tomhammer/rulings#misfire)."]
  fumbles-melee:
    title: Melee weapon fumbles
    roll: lookup
    hidden: [Applies, Lasts]
    notes: ["The original mixes its units here: see the [ruling](table:tomhammer/rulings#injuries)."]
  fumbles-missile:
    title: Missile weapon fumbles
    roll: lookup
    hidden: [Applies, Lasts]
  fumbles-natural:
    title: Natural weapon fumbles
    roll: lookup
    hidden: [Applies, Lasts, Wounds]
  fumbles-parry:
    title: Parry and shield fumbles
    roll: lookup
    hidden: [Applies, Lasts]
  fumbles-thrown:
    title: Thrown weapon fumbles
    roll: lookup
    hidden: [Applies, Lasts]
  locations:
    title: Hit locations, by the swapped roll
    roll: lookup
  masteries:
    title: Weapon masteries
    notes: [Sword here means any hand weapon but a flail.]
    hidden: [Weapons, Gives, Names]
  numbers:
    title: Key numbers
  parries:
    title: Ways to parry
    hidden: [Source]
  qualities:
    title: Weapon qualities
    modifiers: {Bonus: {column: Modifies}}
    exclusive: Group
    hidden: [Modifies, Use, Group]
    terms: true
  requirements:
    title: What a mastery requires
  roll-order:
    title: Rolling order
  rulings:
    title: Rulings
    key: ID
    hidden: [ID]
  sample-fighters:
    title: Sample fighters
  situations:
    title: Attack modifiers
    modifiers: {Melee: attack, Ranged: attack}
    exclusive: Group
    hidden: [Group, Use]
  sparring:
    title: Sparring points
  talents:
    title: Talents
    modifiers: {Bonus: {column: Modifies}, Damage: damage}
    hidden: [Modifies, Use]
    terms: [Talent, Code]
  time:
    title: Units of time
  unarmed:
    title: Unarmed attacks
    hidden: [Armour, Test, With]
  weapons:
    title: Kinds of weapon
    hidden: [Entangling, Loaded by]
