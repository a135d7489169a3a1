title: Action Point Combat
short: Action Points
accent: "#8a5a00"
emblem: material/timer-sand
credit: Retold from "Combat Turn Synthesis", first published in the world "Primal Dawn" on worldanvil.com.
aliases:
  action points: AP
  called shot: precision strike
  attack of opportunity: opportunity attack
  two weapons: dual wielding
  conditions: effects
  distance: range
  unsheathe: draw
  rng: range
  4xLR: extreme range
  equilibrium: balancing
  stealthed: stealth
  armour: armor
  defenceless: defenseless
  maneuver: manoeuvre
  knocked out: knockout
  trip: sweep
  power attack: savage attack
  wild attack: savage attack
  reckless attack: savage attack
  backstab: sneak attack
  flanking: swarming
  free attack: opportunity attack
  coup de grace: execution
  bite: natural weapons
  claw: natural weapons
  poison: stinking blade
  headshot: precision strike head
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
