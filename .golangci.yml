version: "2"
run:
  build-tags: [realtools]
linters:
  enable: [errorlint, misspell, unconvert, unparam, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
