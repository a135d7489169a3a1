index.md: Mobile Suit
stats.md: Pilot and machine
turns.md: Initiative and turns
attacking.md: Attacking
defending.md: Defending
parrying.md: Parry and intercept
redirecting.md: Redirecting a hit
damage.md: Damage
example.md: An example round
fight.md: Run a fight
weapons.md: Weapons
arena.md: The arena
screen.md: GM screen
a-z.md: A to Z
rulings.md: Rulings
