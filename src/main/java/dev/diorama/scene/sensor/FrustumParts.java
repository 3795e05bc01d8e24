package dev.diorama.scene.sensor;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.mesh.VertexExtras;
import dev.diorama.geometry.optics.LensField;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.material.image.Image;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Part;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** What a camera's {@code frustum} draws, in its node's space: the edges, and the image at the far end. */
public final class FrustumParts {
    private static final Color USUAL_COLOR = Color.ofHex("#f0b429");

    /** With distortion, each side of the far end has so many pieces. */
    private static final int BENT_PIECES = 16;

    /** Keeps the corners of the widest lens to numbers that a scene may hold. */
    private static final double FARTHEST = 1e12;

    private final Camera camera;
    private final double depth;
    private final LensField.Edges edges;
    private final int pieces;
    private final DoubleArrayList positions = new DoubleArrayList();
    private final FloatArrayList uvs = new FloatArrayList();

    private FrustumParts(Camera camera, double depth, @Nullable Image image) {
        this.camera = camera;
        this.depth = depth;
        edges = edges(camera.lens(), image == null ? 1 : (double) image.width() / image.height());
        pieces = camera.lens().bending() == null ? 1 : BENT_PIECES;
        for (int row = 0; row <= pieces; row++) {
            for (int column = 0; column <= pieces; column++) {
                addFarPoint((double) column / pieces, (double) row / pieces);
            }
        }
    }

    /** None if there is no frustum. Of the material, the edges take the colour and width, and the image the opacity. */
    public static List<Part> of(@Nullable Camera camera, MaterialOverride material) {
        Camera.Frustum frustum = camera == null ? null : camera.frustum();
        if (camera == null || frustum == null) {
            return List.of();
        }
        Image image = frustum.texture() == null ? null : frustum.texture().image();
        FrustumParts shape = new FrustumParts(camera, frustum.depth(), image);
        Material pen = Material.builder()
                .unlit(true)
                .color(requireNonNullElse(material.color(), USUAL_COLOR))
                .lineWidth(requireNonNullElse(material.lineWidth(), Material.WHITE.lineWidth()))
                .build();
        if (image == null) {
            return List.of(new Part(SizedMesh.of(shape.lines()), pen));
        }
        double opacity = requireNonNullElse(material.opacity(), 1.0);
        Part picture = new Part(
                SizedMesh.of(shape.farEnd()),
                Material.builder()
                        .unlit(true)
                        .doubleSided(true)
                        .opacity(opacity)
                        .alphaMode(opacity < 1 ? Material.AlphaMode.BLEND : Material.AlphaMode.OPAQUE)
                        .texture(Slot.COLOR, Texture.of(image, Texture.Wrap.CLAMP, Texture.Wrap.CLAMP, false))
                        .build());
        return List.of(new Part(SizedMesh.of(shape.lines()), pen), picture);
    }

    /** Only intrinsics have a shape of their own. */
    private static LensField.Edges edges(Camera.Lens lens, double aspect) {
        if (lens instanceof Camera.Intrinsics own) {
            return own.edges();
        }
        double half = lens instanceof Camera.Perspective perspective
                ? Math.tan(Math.toRadians(perspective.fovYDeg()) / 2)
                : ((Camera.Orthographic) lens).height() / 2;
        return new LensField.Edges(-half * aspect, half * aspect, -half, half);
    }

    /** It lies on the ray of its place in the picture, so that a real camera's image lines up with the scene. */
    private void addFarPoint(double across, double down) {
        double width = edges.right() - edges.left();
        double height = edges.bottom() - edges.top();
        Vector2d shown = new Vector2d(edges.left() + across * width, edges.top() + down * height);
        Vector2d ray = new Vector2d(shown);
        Vector2d uv = new Vector2d(across, down);
        LensField field = camera.lens().bending();
        if (field != null && !field.undistort(shown.x, shown.y, ray)) {
            field.distort(uv.set(ray.set(shown).normalize(field.reach())));
            uv.sub(edges.left(), edges.top()).div(width, height);
        }
        ray.mul(camera.lens() instanceof Camera.Orthographic ? 1 : depth);
        add(ray.x, ray.y, depth);
        uvs.add((float) uv.x);
        uvs.add((float) uv.y);
    }

    /** Takes OpenCV's axes, and returns the vertex's number. */
    private int add(double x, double y, double z) {
        double flip = camera.openCvAxes() ? 1 : -1;
        DoubleStream.of(x, flip * y, flip * z)
                .forEach(part -> positions.add(Math.max(-FARTHEST, Math.min(FARTHEST, part))));
        return positions.size() / 3 - 1;
    }

    private int vertex(int column, int row) {
        return row * (pieces + 1) + column;
    }

    private Mesh farEnd() {
        IntArrayList indices = new IntArrayList();
        for (int row = 0; row < pieces; row++) {
            for (int column = 0; column < pieces; column++) {
                int at = vertex(column, row);
                int below = vertex(column, row + 1);
                indices.addAll(IntList.of(at, below, at + 1, at + 1, below, below + 1));
            }
        }
        return new Mesh(
                Primitive.TRIANGLES,
                Arrays.copyOf(positions.elements(), uvs.size() / 2 * 3),
                indices.toIntArray(),
                null,
                null,
                uvs.toFloatArray(),
                VertexExtras.NONE);
    }

    private Mesh lines() {
        IntArrayList indices = new IntArrayList();
        for (int i = 0; i < pieces; i++) {
            for (int side : new int[] {0, pieces}) {
                indices.addAll(IntList.of(vertex(i, side), vertex(i + 1, side), vertex(side, i), vertex(side, i + 1)));
            }
        }
        int[] corners = {vertex(0, 0), vertex(pieces, 0), vertex(pieces, pieces), vertex(0, pieces)};
        double spread = camera.lens() instanceof Camera.Orthographic ? 1 : 0;
        int first = positions.size() / 3;
        for (int i = 0; i < 4; i++) {
            int near = add(
                    spread * (i % 3 == 0 ? edges.left() : edges.right()),
                    spread * (i < 2 ? edges.top() : edges.bottom()),
                    0);
            indices.addAll(IntList.of(near, corners[i]));
            if (spread > 0) {
                indices.addAll(IntList.of(near, first + (i + 1) % 4));
            }
        }
        return new Mesh(
                Primitive.LINES, positions.toDoubleArray(), indices.toIntArray(), null, null, null, VertexExtras.NONE);
    }
}
