- id: prml-sym
  name: prml-sym
  description: Check the mathematics in Markdown, LaTeX and notebooks
  entry: prml-sym check --allow-empty --force-exclude
  language: python
  files: (?i)\.(md|markdown|rmd|qmd|mdx|rst|tex|ipynb)$
  require_serial: true  # It uses all cores by itself.
