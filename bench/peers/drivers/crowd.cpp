// Times DetourCrowd, with separation only, on a Moving AI map.
//
//     crowd MAP AGENTS
//
// AGENTS holds "radius speed acceleration separation warm-up ticks", then the target's "x y", then that of
// each agent. The output is the agent updates a second over the ticks after the warm-up, and the agents'
// mean speed at the end. Each agent is handed its path beforehand: the crowd's own queue would leave
// most of them standing for the whole run.

#include "mesh.h"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>

#include <chrono>

namespace {

constexpr float step = 1.0f / 60;
constexpr int longestCorridor = 255; // polygons; what a crowd's agent has room for

// send gives an agent its way to a point on a polygon.
void send(dtCrowdAgent& agent, const dtNavMeshQuery& query, const dtQueryFilter& filter, dtPolyRef goal, const float* target) {
	dtPolyRef path[longestCorridor];
	int length = 0;
	if (dtStatusFailed(query.findPath(agent.corridor.getFirstPoly(), goal, agent.npos, target, &filter, path, &length, longestCorridor))) return;
	float end[3];
	check(query.closestPointOnPoly(path[length - 1], target, end, nullptr), "end a path");
	agent.corridor.setCorridor(end, path, length);
	agent.targetRef = path[length - 1];
	dtVcopy(agent.targetPos, end);
	agent.targetState = DT_CROWDAGENT_TARGET_VALID;
}

} // namespace

int main(int count, char** arguments) {
	require(count == 3, "run without a map and a list of agents");
	Ground ground(readMap(arguments[1]));

	dtCrowdAgentParams body{};
	body.height = 2;
	body.separationWeight = 2;
	body.updateFlags = DT_CROWD_SEPARATION;
	int warmUp, ticks;
	float target[3] = {};
	std::ifstream file(arguments[2]);
	file >> body.radius >> body.maxSpeed >> body.maxAcceleration >> body.collisionQueryRange >> warmUp >> ticks >> target[0] >> target[2];
	std::vector<std::array<float, 3>> places;
	for (float x, y; file >> x >> y;) places.push_back({x, 0, y});
	require(!places.empty(), "read the agents");

	dtCrowd crowd;
	dtNavMeshQuery query;
	require(crowd.init(places.size(), body.radius, &ground.mesh), "make the crowd");
	check(query.init(&ground.mesh, 65535), "make a query");
	const dtQueryFilter& filter = *crowd.getFilter(0);
	const float reach[3] = {2, 2, 2};
	dtPolyRef goal = 0;
	check(query.findNearestPoly(target, reach, &filter, &goal, nullptr), "look for the target");
	require(goal != 0, "find the target on the mesh");
	for (const auto& place : places) {
		const int agent = crowd.addAgent(place.data(), &body);
		require(agent >= 0, "add an agent");
		send(*crowd.getEditableAgent(agent), query, filter, goal, target);
	}

	for (int tick = 0; tick < warmUp; tick++) crowd.update(step, nullptr);
	const auto began = std::chrono::steady_clock::now();
	for (int tick = 0; tick < ticks; tick++) crowd.update(step, nullptr);
	const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;

	double speeds = 0;
	for (size_t agent = 0; agent < places.size(); agent++) speeds += dtVlen(crowd.getAgent(agent)->vel);
	std::printf("%.0f %.3f\n", double(places.size()) * ticks / took.count(), speeds / places.size());
}
