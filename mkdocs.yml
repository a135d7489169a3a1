site_name: Tableside
site_description: Combat rules, tables and calculators that work at the table with no signal.

theme:
  name: material
  font: false
  features:
    - navigation.indexes
    - navigation.footer
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: tableside
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: tableside
      toggle: { icon: material/weather-sunny, name: Switch to light }

plugins:
  - tableside

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - pymdownx.details
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
  - toc: { permalink: true }

validation:
  links:
    anchors: warn

# Each ruleset's other pages are listed in its own .menu.yml, which a copy of it takes along.
nav:
  - Home: index.md
  - Fudge: [fudge/index.md]
  - TomHammer: [tomhammer/index.md]
  - Skill Pool: [skillpool/index.md]
  - Action Points: [actionpoints/index.md]
  - Mobile Suit: [mobilesuit/index.md]
  - Compare the five: compare.md
  - My screen: screen.md
  - Manual:
      - manual/index.md
      - At the table: manual/playing.md
      - Pages: manual/pages.md
      - Tables: manual/tables.md
      - Monsters, spells and other entries: manual/entries.md
      - Importing a book: manual/importing.md
      - Calculators: manual/calculators.md
      - Dice: manual/dice.md
      - Characters and fights: manual/fights.md
      - Search and terms: manual/search.md
      - Commands and settings: manual/commands.md
      - Hosting and offline use: manual/hosting.md
      - Speed: manual/speed.md
      - Architecture: manual/architecture.md
