site_name: Sample
theme:
  name: material
  font: false
plugins:
  - search
  - tableside
markdown_extensions:
  - attr_list
  - toc: { permalink: true }
