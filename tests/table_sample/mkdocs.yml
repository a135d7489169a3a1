site_name: Inn and Sea
theme:
  name: material
  font: false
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
  - pymdownx.tabbed: { alternate_style: true }
  - toc: { permalink: true }
