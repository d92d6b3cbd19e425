// Package nav finds ways over destructible terrain: shortest paths for one body, and flow fields
// for a crowd.
//
//   - A cell is open for a body if no rock lies within the body's clearance. A [Map] knows which are.
//   - A step goes to one of the 8 neighbours. A diagonal step needs both cells beside it open.
//   - A line is clear if a square of one cell can slide along it over open cells.
//   - A corner is a cell at which a wall beside a straight run ends. A [Finder] searches only those.
//   - A block is a small square of cells, and a part is a connected set of open cells within one.
//     A [Field] has a node for each part.
//
// All costs are integers, and every answer depends on the terrain and the question alone, never on
// the edits or questions that came before. Nothing here needs saving: after a load or a rollback,
// update the Map and ask again.
package nav
