# Drafted by tableside import. Edit it freely: importing a newer edition keeps your changes.
title: Monsters
tables:
  actions:
    modifiers:
      Attack: attack
  wolf-actions:
    title: Actions
    modifiers:
      Attack: attack
