package dev.diorama.bench;

import dev.diorama.navigation.tile.Agent;
import java.util.List;
import org.recast4j.detour.DefaultQueryFilter;
import org.recast4j.detour.FindNearestPolyResult;
import org.recast4j.detour.NavMesh;
import org.recast4j.detour.NavMeshBuilder;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.detour.NavMeshParams;
import org.recast4j.detour.NavMeshQuery;
import org.recast4j.detour.QueryFilter;
import org.recast4j.recast.AreaModification;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.RecastBuilder;
import org.recast4j.recast.RecastBuilderConfig;
import org.recast4j.recast.RecastConfig;
import org.recast4j.recast.RecastConstants.PartitionType;
import org.recast4j.recast.geom.InputGeomProvider;

/** All of recast4j, Recast and Detour, with Diorama's cells and tiles. It makes no detail mesh, which only gives heights. */
final class DetourPeer {
    private static final int TILE = 64;
    private static final int CORNERS = 6;

    private final RecastConfig config;
    private final float[] min;
    private final float[] max;
    private final NavMesh mesh;
    private final float tileSide;

    DetourPeer(Agent agent, float[] min, float[] max) {
        this.min = min;
        this.max = max;
        float radius = (float) agent.radius();
        float cell = radius / 4;
        tileSide = TILE * cell;
        config = new RecastConfig(
                true,
                TILE,
                TILE,
                RecastConfig.calcBorder(radius, cell),
                PartitionType.WATERSHED,
                cell,
                cell / 2,
                (float) agent.maxSlopeDeg(),
                true,
                true,
                true,
                (float) agent.height(),
                radius,
                (float) agent.maxClimb(),
                0,
                2,
                12,
                1.3f,
                CORNERS,
                false,
                6,
                1,
                new AreaModification(1));
        NavMeshParams tiles = new NavMeshParams();
        System.arraycopy(min, 0, tiles.orig, 0, 3);
        tiles.tileWidth = tileSide;
        tiles.tileHeight = tileSide;
        tiles.maxTiles = 1 << 12;
        tiles.maxPolys = 1 << 10;
        mesh = new NavMesh(tiles, CORNERS);
    }

    /** Builds the tiles that lie within {@code reach} of a point, seen from above. */
    void build(InputGeomProvider geometry, double x, double z, double reach) {
        for (int row = tileOf(z - reach, 2); row <= tileOf(z + reach, 2); row++) {
            for (int column = tileOf(x - reach, 0); column <= tileOf(x + reach, 0); column++) {
                buildTile(geometry, column, row);
            }
        }
    }

    private int tileOf(double coordinate, int axis) {
        return (int) ((Math.max(min[axis], Math.min(max[axis], coordinate)) - min[axis]) / tileSide);
    }

    private void buildTile(InputGeomProvider geometry, int column, int row) {
        PolyMesh polygons = new RecastBuilder()
                .build(geometry, new RecastBuilderConfig(config, min, max, column, row))
                .getMesh();
        mesh.removeTile(mesh.getTileRefAt(column, row, 0));
        if (polygons.npolys == 0) {
            return;
        }
        NavMeshDataCreateParams tile = new NavMeshDataCreateParams();
        tile.verts = polygons.verts;
        tile.vertCount = polygons.nverts;
        tile.polys = polygons.polys;
        tile.polyAreas = polygons.areas;
        tile.polyFlags = polygons.areas;
        tile.polyCount = polygons.npolys;
        tile.nvp = CORNERS;
        tile.walkableHeight = config.walkableHeightWorld;
        tile.walkableRadius = config.walkableRadiusWorld;
        tile.walkableClimb = config.walkableClimbWorld;
        tile.bmin = polygons.bmin;
        tile.bmax = polygons.bmax;
        tile.cs = config.cs;
        tile.ch = config.ch;
        tile.tileX = column;
        tile.tileZ = row;
        tile.buildBvTree = true;
        mesh.addTile(NavMeshBuilder.createNavMeshData(tile), 0, 0);
    }

    List<double[]> path(float[] from, float[] to) {
        NavMeshQuery query = new NavMeshQuery(mesh);
        QueryFilter any = new DefaultQueryFilter();
        float[] near = {1, 1, 1};
        FindNearestPolyResult start = query.findNearestPoly(from, near, any).result;
        FindNearestPolyResult end = query.findNearestPoly(to, near, any).result;
        List<Long> corridor = query.findPath(start.getNearestRef(), end.getNearestRef(), from, to, any).result;
        return query.findStraightPath(from, to, corridor, Integer.MAX_VALUE, 0).result.stream()
                .map(item -> new double[] {item.getPos()[0], item.getPos()[1], item.getPos()[2]})
                .toList();
    }
}
