name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          # The browser's Python is this version too, so pyodide-build can compile the calculators for it.
          python-version: "3.14"
      - run: pip install -r requirements.txt
      - name: Import whatever is in book/
        run: if [ -d book ] && [ -n "$(ls book)" ]; then tableside import book; fi
      # This checks every page, table and calculator. If one has a fault, the published site stays as it was.
      - run: tableside build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
