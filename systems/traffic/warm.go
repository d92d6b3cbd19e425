package traffic

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/roads"
)

// A large fleet is worked through in batches whose data is first brought into the processor's cache;
// see [ecs.Warm]. Nothing here changes any result.
const (
	cachedVehicles = 2000 // a fleet of up to this many stays in the cache anyway
	laneBatch      = 2048
	errandBatch    = 96
)

// warmCars prepares for a light pass over the whole fleet.
func (f *fleet) warmCars() {
	if f.cars.Total() > cachedVehicles {
		f.cars.Warm(0, len(f.lanes))
	}
}

func (d *driving) decideInBatches(p *part) {
	for first := p.first; first < p.end; first += laneBatch {
		end := min(first+laneBatch, p.end)
		if d.large {
			ecs.Warm(d.lanes[first:end])
			d.cars.Warm(first, end)
			d.claims.Warm(int(d.lanes[first].Crossing), int(d.lanes[end-1].Crossing)+1)
		}
		d.decide(p, first, end)
	}
}

// warm reads what a batch of errands will need. Each loop follows pointers that the one before read.
//
//nolint:unparam // Returning the sum keeps the compiler from dropping the reads.
//go:noinline
func (d *driving) warm(kind errand, batch []spot) (sum int32) {
	if !d.large {
		return 0
	}
	var links [errandBatch]roads.LaneID
	for i, s := range batch {
		if kind != toRelease {
			journey := d.journeys.Of(s.entity)
			sum += journey.Route.Start + int32(journey.EndLanes) + int32(d.lanes[s.lane].Crossing)
		}
		if cars := d.on(s.lane); int(s.index) < len(cars) {
			links[i] = max(cars[s.index].Link, 0)
		}
	}
	if kind == toRelease {
		return sum + int32(links[0])
	}
	for _, s := range batch {
		if claims := d.claimsAt(s.lane); len(claims) > 0 {
			sum += int32(claims[0].Link + claims[len(claims)/2].Link + claims[len(claims)-1].Link)
		}
		if kind != toRequest {
			sum += d.vehicles.Of(s.entity).Flow + int32(d.trails.Of(s.entity).Lanes[0])
		}
	}
	if kind == toPass {
		return sum
	}
	var ahead [errandBatch]roads.RoadID
	for i, s := range batch {
		journey := d.journeys.Of(s.entity)
		ahead[i] = d.routes.Get(journey.Route)[min(journey.Reach+2, journey.Route.Len-1)]
		exit := d.lanes[links[i]].Next
		sum += int32(d.network.Links[links[i]].From) + int32(d.lanes[exit].Road) + int32(len(d.on(exit))+len(d.network.Feeders(exit)))
	}
	for i := range batch {
		for _, road := range [...]roads.RoadID{d.network.Links[links[i]].ToRoad, ahead[i]} {
			if hops := d.network.Hops(road); len(hops) > 0 {
				sum += d.network.Roads[road].LaneCount + int32(hops[0].To+hops[len(hops)-1].To)
			}
		}
		if cars := d.on(d.lanes[links[i]].Next); len(cars) > 0 {
			sum += int32(cars[len(cars)-1].Link)
		}
	}
	return sum
}
