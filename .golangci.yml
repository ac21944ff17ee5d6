version: "2"
run:
  build-tags: [realtools, platforms]
linters:
  enable: [depguard, errorlint, forbidigo, misspell, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    depguard:
      rules:
        children:
          files: ["!$test", "!**/reader/sandbox/**", "!**/bench/**"]
          deny:
            - { pkg: os/exec, desc: only sandbox starts a program }
        panics:
          files: ["!$test", "!**/internal/parallel/**"]
          deny:
            - { pkg: golang.org/x/sync/errgroup, desc: use parallel.Group, which contains a worker's panic }
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(os|syscall|unix)\.(Open\w*|Create\w*|Read(File|Dir|link)|L?[sS]tatx?|Access|DirFS)$
          msg: read through a files.FS
        - pattern: ^os\.(WriteFile|Remove\w*|Mkdir\w*|Rename|Link|Symlink|Truncate|Ch(mod|own|times|dir))$
          msg: selfcheck changes nothing
        - pattern: ^filepath\.(Walk|WalkDir|Glob|EvalSymlinks|Abs)$
          msg: read through a files.FS
        - pattern: ^files\.Host$
          msg: take the view that the caller has
  exclusions:
    presets: [std-error-handling]
    rules:
      # The view itself, and what asks the kernel about processes or sets up a child.
      - path: (^|/)(internal/(files|host)/|checks/internal/reader/(procinfo|pymem|sandbox)/|redact/disk\.go|bench/)|_test\.go$
        linters: [forbidigo]
formatters:
  enable: [gofmt]
