version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - forbidigo
    - funlen
    - gocognit
    - gocritic
    - intrange
    - nilerr
    - nolintlint
    - revive
    - testifylint
    - testpackage
    - unconvert
    - unparam
  settings:
    funlen:
      lines: 70
      statements: 50
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      # Exact equality of floats is what a deterministic engine promises.
      disable: [float-compare]
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^math\.(A?(Sin|Cos|Tan|sin|cos|tan)h?|Sincos|Atan2|Exp.*|Log.*|Pow.*|Hypot|Cbrt|Erf.*|Gamma|FMA)$
          msg: differs between processors; use world/geom
        - pattern: ^rand\.
          msg: a stream makes draws depend on each other; use world/rng
        - pattern: ^time\.(Now|Since|Until|Sleep|After|Tick)$
          msg: the wall clock must not reach the state; use ecs.Clock
    depguard:
      rules:
        no-graphics:
          files: ["!**/cmd/viewer/**", "!**/internal/viewer/**", "!**/examples/**"]
          deny:
            - {pkg: github.com/hajimehoshi/ebiten, desc: only the viewer draws to a screen}
        one-wrapper:
          files: ["!**/ecs/*.go"]
          deny:
            - {pkg: github.com/mlange-42/arche, desc: package ecs wraps arche once}
            - {pkg: unsafe, desc: only package ecs may use unsafe}
        world:
          files: ["**/world/**", "!$test"]
          list-mode: lax
          allow: [github.com/aftermath/aftermath/world]
          deny:
            - {pkg: github.com/aftermath/aftermath, desc: world packages are useful alone}
        below-systems:
          files: ["**/ecs/**", "**/components/**"]
          deny:
            - {pkg: github.com/aftermath/aftermath/systems, desc: imports point towards world}
        hazard:
          files: ["**/systems/hazard/**", "!$test"]
          deny:
            - {pkg: github.com/aftermath/aftermath/systems/traffic, desc: hazards know no other family}
        below-scenarios:
          files: ["**/ecs/**", "**/components/**", "**/systems/**"]
          deny:
            - {pkg: github.com/aftermath/aftermath/scenarios, desc: imports point towards world}
        library:
          files: ["**/ecs/**", "**/components/**", "**/systems/**", "**/scenarios/**"]
          deny:
            - {pkg: github.com/aftermath/aftermath/internal, desc: internal is for the commands}
  exclusions:
    rules:
      - path: (_test\.go$|^(bench|cmd|internal)/)
        linters: [forbidigo]
      - path: _test\.go$
        linters: [funlen]
      - linters: [errcheck]
        source: (defer .*\.Close\(\)|fmt\.Fprint)

formatters:
  enable: [gofmt]
