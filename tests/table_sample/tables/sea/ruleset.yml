title: Sea Fights
tables:
  weather: {modifiers: {Attack: attack}}
