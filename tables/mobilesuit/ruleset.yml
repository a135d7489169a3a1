title: Mobile Suit Combat 2.5
short: Mobile Suit
accent: "#5b3a8c"
emblem: material/robot
credit: Retold from "Combat Rules 2.5", first published in 2018 at mssagashattered.proboards.com/thread/635/combat-rules-2.
aliases:
  armor: armour
  crit: critical
  maneuver: manoeuvre
  mech: machine
  mecha, robot, gundam: machine
  tournament, sport, duel rules, pvp: arena
  confirm roll, failed confirm, second roll critical, reroll critical, unconfirmed: confirming critical
  consecutive criticals, critical in row, third critical, three criticals, critical limit, back to back: critical streak
  borrow, loan, rental, outmatched, outclassed, higher tier, better suit, stronger suit, unfair: loaner suit
  mismatch, uneven: loaner suit
  to hit: attack roll
  how attack, roll hit, need hit, tie evasion, meet evasion, roll shoot, add shot, add attack, add to hit: attack roll
  melee accuracy, ranged accuracy, shooting accuracy, stat shoot, stat melee, called shot, aim head: attack roll
  armour class: evasion rating
  ac: evasion rating
  dodge: evasion rating
  target number, hard to hit, evasion stat, number hit, work out evasion: evasion rating
  distance, range penalty, starting range, range bands, default range, mid range, start range: ranges
  up close, point blank, adjacent, in his face, melee range: close range
  far away, out of reach, at distance, melee from far: long range
  rush, get close, close in, close gap, move in, approach: close distance
  retreat, back off, get away, withdraw, break away, open distance, kite: disengage
  natural 20, critical damage, critical chance, critical range, auto hit, critical effect, critical condition: criticals
  focus: flanking
  distracted: flanking
  gang up: flanking
  busy, occupied, outnumber, two on one, 2 on 1, same target, same enemy, behind, attacking someone else: flanking
  fighting someone else, fighting ally, attacking ally, not looking, attention, team up: flanking
  surprise: ambush
  sneak attack, backstab, stealth, cloak, from hiding, cant see, not see, know there: ambush
  damage formula, roll damage, add damage, total damage: working out damage
  fist: unarmed attacks
  punch, bare hands, no weapon, hand to hand: unarmed attacks
  zero g, in space, stomp: kick
  hit with shield, shield slam, shield attack, shield damage, ram shield, shield as weapon: shield bashing
  pistol whip: gun clubbing
  rifle butt, hit with gun, hit with rifle, swing gun, swing rifle, gun melee, rifle melee: gun clubbing
  improvised weapon, gun break, gun durability, bludgeon: gun clubbing
  defence options, how defend, got hit, being attacked, order defence: defending
  block: parrying
  counter roll, roll parry, tie parry, add parry, how many parry, parry two attacks, parry dual wield: parrying
  riposte: counterattack
  hit back, strike back, after parry, successful parry: counterattack
  parry natural 20, parry natural 1, parry 20, parry 1, critical parry, botch parry: parry criticals fumbles
  cant parry, parry beam, parry saber, parry heavy, parry large, parry light, parry bullet, parry shot: parry barred
  parry punch, parry unarmed, parry with gun, parry holding gun, parry without weapon: parry barred
  bayonet, heat weapon: parry barred
  shoot down: intercepting
  point defence, incoming missile, stop missile, rocket, grenade, bazooka, shell, vulcan: intercepting
  body part: redirection roll
  hit location: redirection roll
  different part, another part, take hit arm, shift hit, move hit, protect cockpit, roll redirect: redirection roll
  need redirect, redirect number, redirect 20, redirect 1, critical redirect, divert: redirection roll
  cant redirect, redirect grapple, redirect critical, grabbed, grappled: redirection barred
  block with shield, shield bonus, shield mount, shield do: shields
  ability score, stat bonus, stat modifier, convert stat: score modifier
  newtype, psychic, funnels, bits, remote weapons, psycommu: awakening
  turn order: initiative
  go first, who first, posting order, start combat, start fight: initiative
  how many attacks, how many actions, attacks per turn, my turn, attack twice, swift action: actions
  weapon size, how heavy, counts heavy, counts light, counts large, counts small, size category: weight classes
  spear: polearm
  lance, halberd, naginata, glaive, staff: polearm
  knife: dagger
  blunt weapon, flail, maul: mace hammer
  tomahawk, hatchet, heat hawk: axe
  katana, blade: sword
  akimbo: dual wield
  two weapons: dual wield
  two guns: dual wield
  two pistols, two swords, two sabers, both weapons, both guns, each hand, twin: dual wield
  1h: one-handed
  2h: two hands
  both hands: two hands
  two handing, double grip: two hands
  steady gun, brace gun, gun both hands: gun two hands
  one arm, single hand, lost arm, one hand heavy, one hand big, one hand rifle: two-hander
  one handing, two handed one hand: two-hander
  ammo: reloading
  out of ammo, magazine, spare clips, how many reloads, energy, battery, recharge, e cap, empty: reloading
  pick up: dropped weapons
  retrieve, get weapon back, lost weapon, recover weapon, disarmed: dropped weapons
  unsheathe, pull out, switch weapons, swap weapons: weapon draw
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
