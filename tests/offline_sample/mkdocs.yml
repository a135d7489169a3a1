site_name: House Rules
theme:
  name: material
  font: false
plugins:
  - tableside
