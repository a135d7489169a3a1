index.md: Skill Pool
actions.md: Initiative and actions
attacking.md: Attacking
defending.md: Defending
shooting.md: Shooting
cover.md: Cover
conditions.md: Conditions
example.md: An example round
fight.md: Run a fight
wrestling.md: Wrestling
screen.md: GM screen
a-z.md: A to Z
rulings.md: Rulings
