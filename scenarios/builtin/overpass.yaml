name: overpass
description: A fire under a deck stops the street and leaves the deck open, until a closure shuts it
duration: 10m

world:
  roads:
    junctions:
      - {name: west, position: [-320, 0]}
      - {name: rise, position: [-100, 0, 7]}
      - {name: fall, position: [100, 0, 7]}
      - {name: east, position: [320, 0]}
      - {name: south, position: [-50, -220]}
      - {name: north, position: [50, 220]}
    ways:
      - {from: west, to: rise, name: west_ramp, lanes: 2, speed: 22, class: highway}
      - {from: rise, to: fall, name: deck, street: High Bridge, lanes: 2, speed: 22, class: highway}
      - {from: fall, to: east, name: east_ramp, lanes: 2, speed: 22, class: highway}
      - {from: south, to: north, name: street, street: Low Street}

traffic:
  # A road's other direction has a minus in front.
  flows:
    - {from: west_ramp, to: east_ramp, per_hour: 1200, random: true}
    - {from: -east_ramp, to: -west_ramp, per_hour: 1200, random: true}
    - {from: west_ramp, to: east_ramp, per_hour: 120, type: truck}
    - {from: street, to: street, per_hour: 300}
    - {from: -street, to: -street, per_hour: 300}

events:
  # Two levels pass over this point, so it needs a height.
  - {name: blaze, at: 1m, fire: {position: [0, 0], z: 0, radius: 14}}
  - {at: 4m, clear: blaze}
  - {name: inspection, at: 6m, closure: {street: High Bridge, for: 90s}}

probes:
  - {name: street_in_fire, street: Low Street, from: 1m40s, to: 4m}
  - {name: deck_in_fire, street: High Bridge, from: 1m, to: 4m}
  - {name: street_after, street: Low Street, from: 4m}
  - {name: deck_closed, street: High Bridge, from: 6m10s, to: 7m30s}
  - {name: deck_after, street: High Bridge, from: 7m30s}

expect:
  - traffic.collisions == 0
  - probes.street_in_fire.passed == 0
  - probes.deck_in_fire.stopped_s == 0
  - probes.deck_closed.entered == 0
  # Over the whole run, the deck flows above the fire, and each road flows again once it is clear.
  - time < 600 or probes.deck_in_fire.passed >= 90
  - time < 600 or probes.street_after.passed >= 60 and probes.deck_after.passed >= 100
