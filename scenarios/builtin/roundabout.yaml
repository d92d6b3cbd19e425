name: roundabout
description: Four approaches give way to a ring, which never locks
duration: 15m

world:
  roads:
    junctions:
      - {name: north, position: [0, 160]}
      - {name: east, position: [200, 0]}
      - {name: south, position: [0, -160]}
      - {name: west, position: [-200, 0]}
      - {name: N, position: [0, 24]}
      - {name: E, position: [24, 0]}
      - {name: S, position: [0, -24]}
      - {name: W, position: [-24, 0]}
    ways:
      - {from: north, to: N, name: north_in, back_name: north_out}
      - {from: east, to: E, name: east_in, back_name: east_out}
      - {from: south, to: S, name: south_in, back_name: south_out}
      - {from: west, to: W, name: west_in, back_name: west_out}
      # The ring runs anticlockwise, since traffic keeps right.
      - {from: E, to: N, roundabout: true, speed: 8, via: [[23.2, 6.2], [20.8, 12], [17, 17], [12, 20.8], [6.2, 23.2]]}
      - {from: N, to: W, roundabout: true, speed: 8, via: [[-6.2, 23.2], [-12, 20.8], [-17, 17], [-20.8, 12], [-23.2, 6.2]]}
      - {from: W, to: S, roundabout: true, speed: 8, via: [[-23.2, -6.2], [-20.8, -12], [-17, -17], [-12, -20.8], [-6.2, -23.2]]}
      - {from: S, to: E, roundabout: true, speed: 8, via: [[6.2, -23.2], [12, -20.8], [17, -17], [20.8, -12], [23.2, -6.2]]}

traffic:
  flows:
    - {from: north_in, to: south_out, per_hour: 250, random: true}
    - {from: south_in, to: north_out, per_hour: 250, random: true}
    - {from: east_in, to: west_out, per_hour: 250, random: true}
    - {from: west_in, to: east_out, per_hour: 250, random: true}
    - {from: north_in, to: east_out, per_hour: 100, random: true}
    - {from: east_in, to: north_out, per_hour: 100, random: true}
    - {from: south_in, to: west_out, per_hour: 100, random: true}
    - {from: west_in, to: south_out, per_hour: 20, type: bus}

probes:
  - {name: ring, road: [EN, NW, WS, SE]}
  - {name: approaches, road: [north_in, east_in, south_in, west_in]}

expect:
  - traffic.collisions == 0
  - traffic.gridlocked == 0
  # Over the whole run, nearly everyone gets through, and the waiting is done outside the ring.
  - time < 900 or traffic.arrived >= 0.88 * traffic.loaded
  - time < 900 or probes.ring.stopped_s < 0.2 * probes.approaches.stopped_s
