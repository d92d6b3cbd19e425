name: pileup
description: A pile-up shuts a busy street; a few are caught, and the rest of the city flows round it
duration: 12m

world:
  grid: {size: 6, block: 160, lanes: 2}

traffic:
  cars: 160
  trips: {per_hour: 1500}
  flows:
    # Commuters who would all take the street of the crash.
    - {name: commute, route: [A2B2, B2C2, C2D2, D2E2, E2F2], per_hour: 600, random: true}

events:
  - {name: crash, at: 3m, wreck: {road: C2D2, offset: 100, for: 6m}}

probes:
  - {name: caught, road: C2D2, from: 3m, to: 3m30s}
  - {name: scene, road: C2D2, from: 3m30s, to: 9m}
  - {name: near, road: [C2D2, B2C2, C1C2, C3C2], from: 3m, to: 9m}
  - {name: north, road: C3D3, from: 3m30s, to: 9m}
  - {name: south, road: C1D1, from: 3m30s, to: 9m}
  - {name: control, road: [C5D5, D5C5], from: 3m30s, to: 9m}
  - {name: after, road: C2D2, from: 10m, to: 11m}

variants:
  calm: {events.crash.enabled: false}

expect:
  - traffic.collisions == 0
  - traffic.gridlocked == 0
