site_name: House Rules
theme:
  name: material
  font: false
  features: [navigation.prune]
plugins:
  - tableside
