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
  pistol: firearm
  maneuver: manoeuvre
  push: manoeuvre
  shove: manoeuvre
  force back, drive back, push into wall: manoeuvre
  pummelling: pummeling
  blunt weapon, club: pummeling
  play by post: forum
  pbp: forum
  to hit, how attack, roll hit, need hit, roll under, target number, chance hit: attack roll
  body part, where hit, where land, reverse roll, flip roll, reverse digits, which part: hit location
  adjust location, change location, shift location, move location, nudge, bump location: moving hit
  ambush, caught off guard, surprise round: surprise
  sneak attack, backstab, sleeping, tied up, coup de grace, slit throat, sneak up, not seen: unaware helpless
  not know there, unsuspecting, assassinate, from hiding, immobile, auto hit: unaware helpless
  headshot, aim head, aim location, aim body part, aim leg, aim arm, choose location: called shot
  specific location, snipe: called shot
  untrained, not proficient, proficiency, exotic weapon, without talent, no training: specialist weapons
  characteristics, stats, attributes, hit points: fighter's scores
  work out damage, damage formula, soak, reduce damage, armour reduce, add damage: damage roll
  exploding dice: ulric's fury
  max damage: ulric's fury
  10 damage, natural 10, damage explode, another 10: ulric's fury
  lasso: entangling weapons
  whip, bola, net, snare: entangling weapons
  stun chance, recover stun, stun last, shake off stun, head hit, stun work, while stunned, concussion: head hits stun
  knock out: strike to stun
  nonlethal, non lethal, take alive, without killing, subdue, capture, pull blow, sap: strike to stun
  knockdown: knock-down
  knock over, big hit, huge hit, heavy hit, massive damage, stay standing, off feet, lot damage: knock-down
  zero wounds, out of wounds, no wounds left, negative wounds, below zero, dying, death, fate point: critical hits
  how many dodges, dodge untrained, dodge without skill, dodge twice, dodge per round: dodging
  dodge missile, parry missile, dodge shot, parry shot, shield missile: defending against shots
  block missile, being shot: defending against shots
  reset parry, reset dodge, parry come back, dodge come back, get parry back, get dodge back, regain, renew: refreshing
  unused parry, unused dodge, carry over, save parry, save dodge, out of parries, used up, run out: refreshing
  third parry, second parry, parry twice, three parries, two parries, maximum parries, parry per round: how many parries
  trade attack, swap attack parry, give up attack, sacrifice attack, exchange attack: lightning parry
  parry punch, parry fist, parry kick, parry claws, parry bite: parrying unarmed attack
  protect ally, parry ally, block hit ally, defend ally, guard ally, bodyguard, take hit ally: parrying for ally
  someone else, cover ally: parrying for ally
  parry spell, parry magic, block spell, magic missile, divine, spell ally: arcane parry
  defensive stance, go defensive, full defence, main hand parry, main weapon parry, on guard, brace: parry stance
  left hand: off-hand
  weak hand, other hand, second weapon, dual wield, two weapons: off-hand
  main gauche, parrying dagger, sword breaker: parrying weapon
  spear, halberd, quarterstaff: staff polearm
  doubles: fumble
  matching dice, same digits, critical miss: fumble
  sword fumble, axe fumble, attack fumble, swing fumble: melee fumbles
  bow fumble, crossbow fumble, sling fumble, ranged fumble, arrow fumble: missile fumbles
  gun fumble, pistol fumble, firearm fumble: gunpowder fumbles
  punch fumble, kick fumble, unarmed fumble, bite fumble, claw fumble: natural fumbles
  lockpick, skill fumble, outside combat, cooking, non combat: other tasks
  jam, malfunction, backfire: unreliable
  roll sequence, order roll, order dice, roll first: rolling order
  roll in advance, pre roll, up front, all rolls, roll anyway, might not need: roll everything
  dice roller, write roll, note roll, format roll, notation: label format
  paste rolls, send rolls, submit rolls, where post, private message: posting rolls
  late post, miss post, not post, forget post, absent, afk, deadline, post in time: missing round
  how often post, long post: missing round
  close range, up close, short range, shoot adjacent, shoot close: point blank
  friendly fire: firing group
  shoot into melee, shoot crowd, shoot into fight, hit ally, stray shot, wrong target, miss into: firing group
  reload faster, quick reload, reload time, speed reload, long reload: reloading
  insult, provoke, bait, make him attack, make him charge: taunt
  weapon master, become master, fighting style: weapon masteries
  qualify mastery, need mastery, prerequisites, requirements, learn mastery: mastery requires
  second dodge, extra dodge, two dodges, another dodge, skill mastery: dodge mastery
  round length, seconds round, long round, long turn, minutes: units time
  out of combat, scene time, search room: narrative rounds
  practice: sparring
  friendly fight, friendly duel, training fight, bout points, win bout: sparring
  test bout, test fight, testing bout, real damage bout: testing
  turn order: initiative
  go first, who first, act first, go later, chainmail, armour slow, mail penalty, mail dodge, mail agility: initiative
  action economy, how many actions, actions per turn, my turn, do in round, do in turn, two half actions: actions
  how many free, limit free, free action limit: free actions
  attack twice: swift attack
  multiple attacks: swift attack
  extra attack: swift attack
  two attacks, second attack, more attacks, full attack: swift attack
  basic attack, normal attack, single attack, regular attack, one attack: standard attack
  reckless attack: all out attack
  power attack, wild swing, all in, berserk, go all out: all out attack
  hold action: delay
  overwatch: delay
  ready action, readied, hold shot, hold fire, hold turn, wait until, wait for, prepare: delay
  draw weapon, pull out, sheathe, put away, swap weapons, switch weapons, change weapons, pick up: ready quick draw
  talk, shout, say, words, sentence, banter, signal, secret language: speaking
  withdraw, retreat, back off, leave melee, leave combat, attack of opportunity, free attack: disengage
  shoot runner, running target, moving target, hit while running, shot while running, fleeing: running foe
  stand up, get up: prone
  outnumbered: to one
  gang up, flanking, surround: to one
  2 on 1, 2 against 1, 2 v 1, 2 of us: two to one
  3 on 1, 3 against 1, 3 v 1, 3 of us, 4 on 1: three to one
  brawl, fist fight, bare hands, punch armour, unarmed armour: unarmed combat
  cheap shot: dirty trick
  sucker punch: dirty trick
  low blow, free punch, free kick, fight dirty: dirty trick
  brass knuckles, gauntlet, fist: punch
  stomp, boot, knee: kick
  leg sweep, sweep legs: trip
  shoulder charge, shoulder bash, shoulder check, barge, ram, tackle: shoulder slam
  hit with shield, shield slam, shield attack, shield damage: shield bash
  headbutt: head butt
  wrestle: grab
  grapple, hold on, keep hold: grab
  suplex, throw him, throw enemy, throw grapple, throw someone, pick him up, slam ground, piledriver: body slam
  knock weapon, out of hand, take weapon, drop his weapon: disarm talent
  both hands equally, either hand, no off hand penalty: ambidextrous
  boat, ship, sea, ocean, sailing, water: chosen manann
  orcs, goblins, greenskins, green skins: grudge-born fury
  hate, hated enemy, sworn enemy, favoured enemy: hatred
  boxer, outnumbered extra attack: pugilist
  marksman, sniper, aim talent: sharpshooter
  jump, leap: swashbuckler
  ignore armour, penetrate, pierce armour: armour piercing
  masterwork, masterpiece, master crafted: master quality
  fine weapon, high quality, well made: best quality
  blunderbuss, area effect, scatter, blast, grenade, bomb: shrapnel
  two damage dice, 2d10: impact
  greatsword, great weapon, two hander: two-handed
  knife, dagger mastery: knives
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
