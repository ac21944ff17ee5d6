# The assertion and its flags go in args. The first hook builds selfcheck, and the second uses the one on PATH.
- id: selfcheck
  name: selfcheck
  description: Checks that the code that runs is the code you think it is.
  entry: selfcheck
  args: [import]
  language: golang
  pass_filenames: false
  always_run: true
- id: selfcheck-system
  name: selfcheck
  description: Checks that the code that runs is the code you think it is, with the installed selfcheck.
  entry: selfcheck
  args: [import]
  language: system
  pass_filenames: false
  always_run: true
