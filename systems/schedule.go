package systems

import "github.com/aftermath/aftermath/ecs"

// The names of the systems, for adding one's own before, after or instead of them.
const (
	Commands        = "commands"
	Impact          = "impact"
	HazardSnapshot  = "hazard snapshot"
	Steering        = "steering"
	WallBump        = "wall bump"
	Projectiles     = "projectiles"
	FlowField       = "flow field"
	HazardIntervals = "hazard intervals"
	Obstacles       = "obstacles"
	Awareness       = "awareness"
	DetourSearch    = "detour search"
	Signals         = "signals"
	Police          = "police"
	Driving         = "driving"
	Gridlock        = "gridlock"
	Congestion      = "congestion"
	Spawning        = "spawning"
	Queues          = "queues"
	HazardLifecycle = "hazard lifecycle"
	CarveRebuild    = "carve-rebuild"
	Measure         = "measure"
)

// tick is the whole tick. Structural changes are flushed after each system.
func (s *Sim) tick() []ecs.System {
	return []ecs.System{
		{Name: Commands, Run: s.inbox.apply},                    // the queued commands are carried out
		{Name: Impact, Run: s.traffic.Impact},                   // new hazards wreck the vehicles under them
		{Name: HazardSnapshot, Run: s.snapshot.Freeze},          // later systems read this copy only
		{Name: Steering, Run: s.land.does(s.land.horde.Steer)},  // bodies choose their forces
		{Name: WallBump, Run: s.land.does(s.land.horde.Bump)},   // bodies move, and walls push back
		{Name: Projectiles, Run: s.land.does(s.land.horde.Fly)}, // shots hit, and queue carves
		{Name: FlowField, Run: s.land.does(s.flow)},             // fields follow their targets, round fires
		{Name: HazardIntervals, Run: s.blocks.Map},              // changed hazards are mapped onto lanes
		{Name: Obstacles, Run: s.traffic.Obstacles().Refresh},   // so are bodies and reserved space
		{Name: Awareness, Run: s.traffic.Learn},                 // drivers see and hear of them
		{Name: DetourSearch, Run: s.traffic.Detour},             // and replan, within a budget
		{Name: Signals, Run: s.traffic.Signal},                  // programs step on
		{Name: Police, Run: s.traffic.Wave},                     // closures let long-waiting vehicles through
		{Name: Driving, Run: s.traffic.Drive},                   // every vehicle decides, moves and commits
		{Name: Gridlock, Run: s.traffic.Unjam},                  // cycles of waiting are broken or reported
		{Name: Congestion, Run: s.traffic.Survey},               // routing learns how fast each road is
		{Name: Spawning, Run: s.traffic.Spawn},                  // due vehicles depart where there is a gap
		{Name: Queues, Run: s.traffic.DetectQueues},             // queues behind hazards become hazards
		{Name: HazardLifecycle, Run: s.hazards.Age},             // fires spread and hazards end; seen from the next tick
		{Name: CarveRebuild, Run: s.land.does(s.land.rebuild)},  // edits apply; buried bodies are evicted
		{Name: Measure, Run: s.meter.Run},                       // listens, and changes nothing
	}
}

func (s *Sim) flow() { s.land.horde.Flow(s.snapshot.Hazards()) }
