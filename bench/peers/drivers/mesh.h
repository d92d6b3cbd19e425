// Turns a Moving AI map into a navigation mesh of flat tiles, 40×40 cells each.

#pragma once

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>
#include <vector>

namespace {

constexpr int tileSide = 40;
constexpr int refBits = 22; // what a polygon's reference has for its tile and its index

void require(bool holds, const char* what) {
	if (!holds) {
		std::fprintf(stderr, "cannot %s\n", what);
		std::exit(1);
	}
}

void check(dtStatus status, const char* what) { require(dtStatusSucceed(status), what); }

struct Map {
	std::vector<std::string> rows;
	int width() const { return rows[0].size(); }
	int height() const { return rows.size(); }
	bool open(int x, int y) const { return x >= 0 && y >= 0 && x < width() && y < height() && rows[y][x] == '.'; }
};

Map readMap(const char* path) {
	Map map;
	std::ifstream file(path);
	std::string line;
	while (std::getline(file, line) && line != "map") {}
	while (std::getline(file, line)) map.rows.push_back(line);
	require(!map.rows.empty(), "read the map");
	return map;
}

struct Uncompressed : dtTileCacheCompressor {
	int maxCompressedSize(int size) override { return size; }
	dtStatus compress(const unsigned char* from, int size, unsigned char* to, int, int* written) override {
		std::memcpy(to, from, *written = size);
		return DT_SUCCESS;
	}
	dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override {
		return compress(from, size, to, room, written);
	}
};

// Arena gives a rebuild its scratch memory without calling malloc.
struct Arena : dtTileCacheAlloc {
	std::vector<unsigned char> memory = std::vector<unsigned char>(1 << 20);
	size_t used = 0;
	void reset() override { used = 0; }
	void free(void*) override {}
	void* alloc(size_t size) override {
		const size_t start = used;
		used += (size + 15) & ~size_t(15);
		return used <= memory.size() ? &memory[start] : nullptr;
	}
};

struct AllWalkable : dtTileCacheMeshProcess {
	void process(dtNavMeshCreateParams* mesh, unsigned char*, unsigned short* flags) override {
		std::fill_n(flags, mesh->polyCount, 1);
	}
};

// addTile stores the flat ground of one tile.
void addTile(dtTileCache& cache, const Map& map, int column, int row) {
	constexpr int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}}; // in Detour's order of directions
	const int left = column * tileSide, top = row * tileSide;
	std::array<unsigned char, tileSide * tileSide> heights{}, areas{}, links{};
	for (int i = 0; i < tileSide * tileSide; i++) {
		const int x = i % tileSide, y = i / tileSide;
		if (!map.open(left + x, top + y)) continue;
		areas[i] = DT_TILECACHE_WALKABLE_AREA;
		for (int side = 0; side < 4; side++) {
			const int nextX = x + steps[side][0], nextY = y + steps[side][1];
			const bool portal = std::min(nextX, nextY) < 0 || std::max(nextX, nextY) >= tileSide;
			if (map.open(left + nextX, top + nextY)) links[i] |= (portal ? 16 : 1) << side;
		}
	}
	dtTileCacheLayerHeader header{
		DT_TILECACHE_MAGIC, DT_TILECACHE_VERSION, column, row, 0,
		{float(left), 0, float(top)}, {float(left + tileSide), 1, float(top + tileSide)},
		0, 1, tileSide, tileSide, 0, tileSide - 1, 0, tileSide - 1};
	unsigned char* data;
	int size;
	check(dtBuildTileCacheLayer(cache.getCompressor(), &header, heights.data(), areas.data(), links.data(), &data, &size),
	      "build a layer");
	check(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr), "add a tile");
}

// Ground is a map as a navigation mesh, with the cache that its tiles are built from.
struct Ground {
	Arena arena;
	Uncompressed storage;
	AllWalkable process;
	dtTileCache cache;
	dtNavMesh mesh;

	explicit Ground(const Map& map) {
		const int columns = (map.width() + tileSide - 1) / tileSide, rows = (map.height() + tileSide - 1) / tileSide;
		int tileBits = 0;
		while (1 << tileBits < columns * rows) tileBits++;
		const dtTileCacheParams cacheParams{{0, 0, 0}, 1, 1, tileSide, tileSide, 2, 0, 1, 1.3f, columns * rows, 1};
		const dtNavMeshParams meshParams{{0, 0, 0}, tileSide, tileSide, 1 << tileBits, 1 << (refBits - tileBits)};
		check(cache.init(&cacheParams, &arena, &storage, &process), "make the cache");
		check(mesh.init(&meshParams), "make the mesh");
		for (int tile = 0; tile < columns * rows; tile++) {
			addTile(cache, map, tile % columns, tile / columns);
			check(cache.buildNavMeshTilesAt(tile % columns, tile / columns, &mesh), "build a tile");
		}
	}
};

} // namespace
