title: House rules
short: House
aliases:
  crouch: kneeling
  one knee, genuflect: kneeling
terms:
  Guard Value: house#guard-value
screen:
  - table:house/stances
tables:
  conditions: {title: Conditions, terms: true}
  stances:
    title: Stances
    modifiers: {Attack: attack}
    hidden: [Secret]
    notes: [Not with a crossbow.]
