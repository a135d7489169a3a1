# The order and titles of this folder's pages in the menu.
index.md: Monsters
