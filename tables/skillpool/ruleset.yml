title: Skill Pool Combat
short: Skill Pool
accent: "#2f6b3a"
emblem: material/dice-multiple
credit: Retold from an untitled combat chapter first published at mva.torden.org/?p=204.
aliases:
  deflect: parry
  block: parry
  turn order: initiative
  go first, who first, act first, start combat, reaction roll: initiative
  reroll initiative, recheck, better initiative, improve initiative, change order, place order, go earlier: check again
  tie initiative, same initiative, same reaction, tie reaction, tiebreak: results tie
  action economy, how many actions, actions per turn, my turn, do in turn, do in round, order actions: actions
  attack twice, two attacks, two major, strike twice, shoot twice, standard action: major action
  move twice, two minor, aim twice, repeat action: minor action
  whole turn, whole round, both actions, full action: full round action
  5 foot step, free step, shift, sidestep, free move, shuffle, kid, adult: step
  to hit, how attack, roll hit, roll punch, roll shoot, roll sword, roll melee, which stat, dice pool: making attack
  target number, how hard hit, need hit, dc, armour class, defence value, tie hit: difficulty
  too close, inside reach, weapon length, melee range, spear, long weapon, half damage: reach
  flat-footed: off-guard
  lose agility, no agility, unready: off-guard
  ambush: surprised
  sneak attack, backstab, from behind, unseen attacker, not see coming, surprise round: surprised
  knocked down, lying down: prone
  get up, back on feet, stand back up: stand up prone
  go prone, hit deck, hit dirt, dive, get down, lie down, drop prone, drop ground: drop floor
  out of breath, wind knocked, breathless, gassed: winded
  half cover: cover 50%
  half hidden, half behind: cover 50%
  concealment, hide behind, behind wall, cover table, dumpster, car: cover
  agility cover, downside cover, dodge in cover, flat-footed cover: off-guard cover
  shoot from cover, shoot out cover, shoot behind cover, shoot over, lean out, peek, blind fire: firing from cover
  pop up, leave cover, out of cover, get up cover: stand up cover
  total cover, complete cover, completely behind, completely hidden, totally hidden: full cover
  fully hidden, fully behind: full cover
  how parry, how dodge, defend, avoid attack, counter roll, dodge bullet, parry bullet, dodge shot: dodge parry
  tie parry, tie dodge, roll parry: dodge parry
  opportunity attack: attack of opportunity
  aoo: attack of opportunity
  free attack: attack of opportunity
  free swing, provoke, riposte, counterattack, move past, run past, walk by, threatened: attack of opportunity
  reaction attack, after parry, after dodge, win parry, win dodge, hit back: attack of opportunity
  hip fire: hip shot
  without aiming, snap shot, no aim, from hip: hip shot
  ads: aimed shot
  down sights, scope: aimed shot
  distance: range
  range penalty, far away, metres, long shot, how far shoot: range
  aim bonus, aim next round, keep aiming, hold aim, aim carry, aim last, aim give, aim do: aiming
  lose aim, break aim, ruin aim, aim move, aim hit, aim damage, aim dodge, aim interrupted, keep aim: breaks aim
  grab, tackle, start wrestle, start grapple, close grab, close grapple: grappling
  avoid grab, avoid grapple, dodge grab, parry grab, stop grab, resist grab: deflecting grapple
  resist grapple, block grab: deflecting grapple
  control, dominant, on top, advantage wrestle, first wrestle, winning wrestle, losing wrestle, disadvantage: upper hand
  roll wrestle, wrestle check, stat wrestle, options wrestle, options clinch, from clinch, while grappling: moves
  bigger, smaller, larger, huge, giant, size difference, weight class: size
  escape pin, escape lock, out of pin, out of lock, reverse, reversal, counter pin: countering
  counter lock, counter move: countering
  escape grapple, escape wrestle, escape clinch, let go, get loose, break hold: break free
  submission: lock
  joint lock: lock
  armbar, break arm, dislocate, shoulder: arm lock
  sleeper hold, rear naked, choke unconscious, strangle: choke out
  break leg, kneebar, snap leg: break limb
  takedown, take ground, ground fighting, go ground: wrestle ground
  slam, suplex, judo, toss: throw
  hold down, mount: pin
  punch pinned, hit pinned, beat pinned, pummel: ground pound
  punch clinch, hit clinch, hit while grappling, punch while grappling, knee, elbow: strike clinch
  fatigue: tiring
  tired, exhausted, stamina, how long wrestle, endurance: tiring
  shoot wrestlers, shoot into wrestle, shoot into grapple, attack wrestlers, third party: attacks from outside
  interfere, help wrestle, attack someone wrestling, attacked while wrestling: attacks from outside
  outsider, join wrestle: attacks from outside
  two weapons: dual-wield
  akimbo, two guns, both weapons, both guns, two swords: dual-wield
  charge: bullrush
  rush, ram: bullrush
  spray, automatic fire, empty magazine: full auto
  chug, heal, elixir: drink potion
  talk, speak, yell, give order: shout command
  drop weapon, drop gun, let go weapon: drop item
  knock weapon, out of hand: disarm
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
