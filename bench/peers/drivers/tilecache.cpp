// Times DetourTileCache on a Moving AI map that is cut into tiles of 40×40 cells.
//
//     tilecache MAP BITES
//
// BITES holds "x y radius" a line, in cells. Each becomes an obstacle that is added and then removed. The
// output is the number of tiles that this rebuilt, and the seconds that it took. Tiles are stored without
// compression, which only flatters the cache.

#include "mesh.h"

#include <chrono>

namespace {

// settle updates the cache until the mesh is right, and returns the tiles rebuilt: one an update.
int settle(dtTileCache& cache, dtNavMesh& mesh) {
	int updates = 0;
	for (bool done = false; !done; updates++) check(cache.update(0, &mesh, &done), "update the cache");
	return updates;
}

} // namespace

int main(int count, char** arguments) {
	require(count == 3, "run without a map and a list of bites");
	Ground ground(readMap(arguments[1]));
	dtTileCache& cache = ground.cache;
	dtNavMesh& mesh = ground.mesh;

	std::vector<std::array<float, 3>> bites;
	std::ifstream file(arguments[2]);
	for (float x, y, radius; file >> x >> y >> radius;) bites.push_back({x, y, radius});
	require(!bites.empty(), "read the bites");

	long updates = 0;
	const auto began = std::chrono::steady_clock::now();
	for (const auto& [x, y, radius] : bites) {
		const float position[3] = {x, -1, y};
		dtObstacleRef obstacle;
		check(cache.addObstacle(position, radius, 3, &obstacle), "add an obstacle");
		updates += settle(cache, mesh);
		check(cache.removeObstacle(obstacle), "remove an obstacle");
		updates += settle(cache, mesh);
	}
	const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
	std::printf("%ld %.9f\n", updates, took.count());
}
