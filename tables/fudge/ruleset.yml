title: Fudge Detailed Combat
short: Fudge
accent: "#862317"
emblem: material/sword-cross
credit: Retold from "Detailed Combat", first published at fudgefountain.blogspot.com/2020/08/detailed-combat.html.
ladder: fudge/ladder
aliases:
  ammo: bullets
  backstab: rear
  behind: rear
  block: parry
  crit: critical
  crouch: kneeling
  defense: defence
  dual wield: two-weapon
  full auto: long burst
  get up: alter position
  initiative: action phases
  lie down: alter position
  knockback: driven back
  movement allowance: movement rate
  offense: offence
  RD: relative degree
  reach: engagement distance
  retreat: flee
  scope: sights
  stand up: alter position
  technique: specialization
  turn order: action phases
  wrestle: grapple
  extra attack: second strike
  attack twice: second strike
  two arrows: quick shot
  rapid shot: quick shot
  knock down: bash
  push: bash
  shove: bash
  stab: thrust
  lunge: thrust
  throw weapon: hurl weapon
  left hand: off hand
  suppressive fire: spray
  untrained: shooting wild
  cleave: whirlwind attack
  spin attack: whirlwind attack
  friendly fire: firing into melee
  death: wounds
  turn: round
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
