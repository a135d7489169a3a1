title: Inn Brawls
ladder: inn/ladder
screen: [inn/fighting#punching, "table:inn/cover", "calculator:inn.punch"]
tables:
  cover: {modifiers: {Attack: attack, Damage: damage}, exclusive: Group, hidden: [Group]}
  odd: {title: Odd cases, modifiers: {Modifier: {column: Applies to}}, notes: [Only once.]}
  guests: {notes: [Paid late.]}
  fumbles: {roll: lookup}
  grid: {grid: true}
  reach: {grid: true, modifiers: {Fist: attack, Broom: attack}, exclusive: true}
