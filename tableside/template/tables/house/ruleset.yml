# Everything here is optional: a CSV file in this folder is a table without being named.
title: House rules
aliases:
  night: darkness
tables:
  modifiers:
    title: Attack modifiers
    modifiers: {Attack: attack}
