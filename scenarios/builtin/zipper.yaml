name: zipper
description: Two full roads merge into one, and take turns
duration: 10m

world:
  roads:
    junctions:
      - {name: A, position: [0, 70]}
      - {name: B, position: [0, -70]}
      - {name: merge, position: [260, 0], control: zipper}
      - {name: C, position: [460, 0]}
    ways:
      - {from: A, to: merge, name: left, back_lanes: 0, via: [[90, 65], [180, 22]]}
      - {from: B, to: merge, name: right, back_lanes: 0, via: [[90, -65], [180, -22]]}
      - {from: merge, to: C, name: out, back_lanes: 0}

traffic:
  # Together, more than one lane can carry.
  flows:
    - {name: left, route: [left, out], per_hour: 1500}
    - {name: right, route: [right, out], per_hour: 1500}

# The eight minutes after the queues have formed.
probes:
  - {name: left, road: left, from: 2m}
  - {name: right, road: right, from: 2m}
  - {name: out, road: out, from: 2m}

expect:
  - traffic.collisions == 0
  - traffic.gridlocked == 0
  # Over the whole run, neither side is favoured...
  - time < 600 or abs(probes.left.passed - probes.right.passed) <= 0.1 * probes.out.entered
  # ...and the merge carries at least 1,500 vehicles an hour.
  - time < 600 or probes.out.entered >= 200
