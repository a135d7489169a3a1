index.md: Action Points
actions.md: Spending AP
attacking.md: Attacking
effects.md: Effects
specials.md: Special attacks
example.md: An example round
fight.md: Run a fight
screen.md: GM screen
a-z.md: A to Z
rulings.md: Rulings
