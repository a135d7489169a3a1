index.md: TomHammer
basics.md: The basics
turns.md: Turns and actions
attacking.md: Attacking
defending.md: Parry and dodge
damage.md: Damage
example.md: An example round
fight.md: Track a fight
fumbles.md: Fumbles
shooting.md: Shooting
unarmed.md: Unarmed
talents.md: Talents and qualities
time.md: Time and practice bouts
post.md: Roll for a post
log.md: Read a dice log
screen.md: GM screen
a-z.md: A to Z
rulings.md: Rulings
