
# The menu lists every page by itself, unless this file has a nav.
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
