package traffic

import (
	"iter"
	"strconv"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// View is a running vehicle as an onlooker sees it.
type View struct {
	Entity  ecs.Entity
	Vehicle components.Vehicle
	Motion  components.Motion
	Type    *demand.VehicleType
	// Front and Rear are the middles of its bumpers, and Direction the unit vector from one to the other.
	Front, Rear geom.Vec3
	Direction   geom.Vec2
}

// all yields each running vehicle with its lane: by lane and from the front, then those parked.
func (f *fleet) all() iter.Seq2[*car, roads.LaneID] {
	return func(yield func(*car, roads.LaneID) bool) {
		for lane, cars := range f.cars.All() {
			for i := range cars {
				if !yield(&cars[i], roads.LaneID(lane)) {
					return
				}
			}
		}
		for i := range f.parked {
			if !yield(&f.parked[i].Car, f.parked[i].Lane) {
				return
			}
		}
	}
}

// Vehicles yields each running vehicle, in an order that is the same in every run.
func (t *Traffic) Vehicles() iter.Seq[View] {
	return func(yield func(View) bool) {
		for c := range t.fleet.all() {
			if !yield(t.fleet.view(c.Entity)) {
				return
			}
		}
	}
}

func (f *fleet) view(e ecs.Entity) View {
	v := View{Entity: e, Vehicle: *f.vehicles.Of(e), Motion: *f.motions.Of(e)}
	v.Type = &f.types[v.Vehicle.Type]
	v.Front, v.Direction = f.network.PointAt(v.Motion.Lane, v.Motion.Offset)

	trail := f.trails.Of(e)
	lane, offset := v.Motion.Lane, v.Motion.Offset-v.Type.Length
	for _, before := range trail.Lanes {
		if offset >= 0 || before == roads.NoLane {
			break
		}
		lane, offset = before, offset+f.lanes[before].Length
	}
	rear, direction := f.network.PointAt(lane, offset)
	v.Rear = rear.XY().Add(direction.Scale(float64(min(offset, 0)))).At(rear.Z)
	if chord := v.Front.XY().Sub(v.Rear.XY()); chord != (geom.Vec2{}) {
		v.Direction = chord.Unit()
	}
	if trail.Parked {
		kerb := v.Direction.Left().Scale(float64(f.network.Width(v.Motion.Lane)))
		if !f.network.LeftHand {
			kerb = kerb.Scale(-1)
		}
		v.Front, v.Rear = v.Front.XY().Add(kerb).At(v.Front.Z), v.Rear.XY().Add(kerb).At(v.Rear.Z)
	}
	return v
}

// Unfinished yields the account so far of each vehicle that is running or waiting to depart.
func (t *Traffic) Unfinished() iter.Seq[event.Trip] {
	return func(yield func(event.Trip) bool) {
		now := t.fleet.world.Clock().Now()
		for c, lane := range t.fleet.all() {
			if !yield(t.fleet.account(c, lane, now)) {
				return
			}
		}
		waiting := func(queue []departure) bool {
			for _, d := range queue {
				trip := event.Trip{
					Vehicle: d.Vehicle, Outcome: event.Waiting, From: roads.NoRoad, To: roads.NoRoad,
					Due: d.Due, Departed: ecs.Never, Ended: ecs.Never, Delay: (now - d.Due).Seconds(),
				}
				if route := t.fleet.routes.Get(d.Route); len(route) > 0 {
					trip.From, trip.To = route[0], route[len(route)-1]
				}
				if !yield(trip) {
					return false
				}
			}
			return true
		}
		for _, queue := range t.spawning.waiting.All() {
			if !waiting(queue) {
				return
			}
		}
		waiting(t.spawning.unborn)
	}
}

// Standing returns how many vehicles on a lane are under 0.1 m/s, other than at their stops.
func (t *Traffic) Standing(lane roads.LaneID) int {
	count, cars := 0, t.fleet.on(lane)
	for i := range cars {
		if cars[i].StillSince > 0 {
			count++
		}
	}
	return count
}

// Aspect returns what a connector's signal or sign shows.
func (t *Traffic) Aspect(link roads.LaneID) roads.Aspect { return t.signals.aspects[link] }

// Route returns the roads that a running vehicle has yet to come onto. It is good until the next tick.
func (t *Traffic) Route(e ecs.Entity) []roads.RoadID {
	journey := t.Journeys.Get(e)
	if journey == nil {
		return nil
	}
	return t.fleet.routes.Get(journey.Route)[journey.Leg+1:]
}

// Type returns a vehicle's type.
func (t *Traffic) Type(v components.Vehicle) *demand.VehicleType { return &t.fleet.types[v.Type] }

// Name returns a vehicle's id: its own in the demand, its flow's and a number, or for a wanderer its
// kind and a number, as in "taxi~7".
func (t *Traffic) Name(v components.Vehicle) string {
	if v.Flow == components.Wanderer {
		return t.Type(v).Name + "~" + strconv.Itoa(int(v.Number))
	}
	flow := &t.spawning.planner.flows[v.Flow]
	if flow.Spacing == demand.Once {
		return flow.Name
	}
	return flow.Name + "." + strconv.Itoa(int(v.Number))
}

// Speeds returns the sum of the running vehicles' speeds, and how many of them are under 0.1 m/s.
func (t *Traffic) Speeds() (sum float64, under int) {
	for c := range t.fleet.all() {
		if sum += float64(c.Speed); c.Speed < standing {
			under++
		}
	}
	return sum, under
}
