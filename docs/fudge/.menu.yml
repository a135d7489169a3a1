index.md: Fudge
rolls.md: Dice and the ladder
abilities.md: Phases and movement
actions.md: Actions
melee.md: Melee
defence.md: Defence
conditions.md: Wounds and conditions
example.md: An example round
fight.md: Run a fight
shooting.md: Shooting
methods.md: Attack methods
grappling.md: Grappling
specializations.md: Specializations
two-weapons.md: Two weapons
screen.md: GM screen
a-z.md: A to Z
rulings.md: Rulings
