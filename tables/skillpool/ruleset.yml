title: Skill Pool Combat
short: Skill Pool
accent: "#2f6b3a"
emblem: material/dice-multiple
credit: Retold from an untitled combat chapter first published at mva.torden.org/?p=204.
aliases:
  deflect: parry
  opportunity attack: attack of opportunity
  aoo: attack of opportunity
  two weapons: dual-wield
  turn order: initiative
  distance: range
  flat-footed: off-guard
  half cover: cover 50%
  charge: bullrush
  hip fire: hip shot
  ads: aimed shot
  free attack: attack of opportunity
  submission: lock
  fatigue: tiring
  ambush: surprised
terms:
  Upper Hand: skillpool/wrestling#upper-hand
  Reaction Check: skillpool/actions#initiative
screen:
  - table:skillpool/initiative
  - table:skillpool/numbers
  - table:skillpool/categories
  - table:skillpool/actions
  - table:skillpool/pools
  - table:skillpool/range
  - table:skillpool/aim-breakers
  - table:skillpool/cover
  - table:skillpool/conditions
  - table:skillpool/opportunity
  - table:skillpool/wrestling-penalties
  - table:skillpool/moves
tables:
  initiative: {title: Order of play}
  categories: {title: Kinds of action, terms: [Category, Code]}
  actions:
    title: Actions
    hidden: [Button]
    notes:
      - Not in the original's list. Its category is a [ruling](table:skillpool/rulings#unlisted).
      - The original names this action and gives no rule for it.
  numbers: {title: Action allowance}
  step: {title: Usual natural reach}
  pools:
    title: Attack pools
    notes: ["The attribute is a [ruling](table:skillpool/rulings#grapple)."]
  range: {title: Range}
  cover:
    title: Cover
    modifiers: {Difficulty to hit: difficulty, Own attack: attack}
    exclusive: true
    notes:
      - Probably for reflex rolls. The original breaks off before it says.
      - Hitting someone in full cover takes a special trait. So does shooting out of it.
  aim-breakers: {title: What breaks aim}
  opportunity: {title: Attacks of opportunity}
  conditions:
    title: Conditions
    terms: true
    hidden: [Marked]
    notes: ["You count as Off-guard, unless the [ruling](ruling:skillpool/prone) is changed to Surprised."]
  grapple-distance: {title: Grapple distance}
  positions:
    title: Wrestling positions
    hidden: [Hold]
    notes: ["Back to the pin, if the lock was taken from one."]
  moves: {title: Wrestling moves, hidden: [To, Damage, Leaves]}
  wrestling-penalties:
    title: Wrestling penalties
    notes:
      - Replaces the penalty for lacking the Upper Hand.
  rulings: {title: Rulings, key: ID, hidden: [ID]}
  sample-fighters: {title: Sample fighters}
