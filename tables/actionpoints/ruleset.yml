title: Action Point Combat
short: Action Points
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
  armour: armor
  defenceless: defenseless
  maneuver: manoeuvre
  knocked out: knockout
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
      - Also Defenseless, by [ruling](table:actionpoints/rulings#defenseless).
  complications:
    title: Complications
    key: [Complication, Case]
    modifiers: {Difficulty: difficulty, Damage: damage}
    exclusive: Complication
    hidden: [Weapons, Also]
    notes:
      - Four times long range. The original gives no distances.
      - As printed this helps the attacker. See the [ruling](table:actionpoints/rulings#dual).
      - There are exceptions, which the original does not name.
      - Not against a knife.
  specials:
    title: Special attacks
    modifiers: {Diff.: difficulty, Dmg.: damage}
    exclusive: Group
    hidden: [Weapons, Strike, Group, Offer]
    notes:
      - A [ruling](table:actionpoints/rulings#aim) says whether that limits the bonus or the points spent.
      - A [ruling](table:actionpoints/rulings#swarming) says in which direction.
      - The original does not include the table of objects.
  rulings: {title: Rulings, key: ID, hidden: [ID]}
