- id: crosscheck-docs
  name: crosscheck docs
  description: Execute lessons and check the numbers in their prose and stored output.
  entry: crosscheck docs
  language: python
  # Plain .md is left out, since a README's fences are seldom meant to run. Set `files` to add it.
  files: (?i)\.(qmd|rmd|ipynb)$
  # Fragments and child documents run as part of the lesson that includes them.
  exclude: (^|/)_[^/]*$
  # One process sees twin files together, and runs the lessons in parallel itself.
  require_serial: true
