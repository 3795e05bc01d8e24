package dev.diorama.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Refusals;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.image.Images;
import dev.diorama.scene.component.Part;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.joml.Vector3d;

/** Reads test files, and looks into what comes of them. */
final class Reading {
    private Reading() {}

    static Model read(byte[] file) {
        return Models.read(file, Limits.DEFAULT);
    }

    static Model read(String text) {
        return read(text.getBytes(UTF_8));
    }

    static Model read(TestZip zip) {
        return read(zip.bytes());
    }

    static List<Part> parts(Model model) {
        return model.nodes().stream().flatMap(node -> node.parts().stream()).toList();
    }

    static Mesh mesh(Model model) {
        return parts(model).get(0).geometry().mesh();
    }

    static Material material(Model model) {
        return parts(model).get(0).material();
    }

    /** That it is the square of {@link TestFiles}, facing +Z. */
    static Model assertSquare(Model model) {
        assertThat(model.triangles()).isEqualTo(2);
        assertThat(model.bounds().min().toJoml().length())
                .as("%s", model.bounds())
                .isLessThan(1e-6);
        assertThat(model.bounds().max().toJoml().distance(2, 2, 0))
                .as("%s", model.bounds())
                .isLessThan(1e-6);
        assertThat(areasTowardsZ(mesh(model))).allMatch(area -> area > 0);
        return model;
    }

    static List<Double> areasTowardsZ(Mesh mesh) {
        IntFunction<Vector3d> corner = i -> new Vector3d(
                mesh.positions().get(3 * mesh.indices().get(i)),
                mesh.positions().get(3 * mesh.indices().get(i) + 1),
                0);
        return IntStream.range(0, mesh.primitiveCount())
                .mapToObj(t -> corner.apply(3 * t + 1)
                                .sub(corner.apply(3 * t))
                                .cross(corner.apply(3 * t + 2).sub(corner.apply(3 * t)))
                                .z
                        / 2)
                .toList();
    }

    static void assertPainted(Model model) {
        assertThat(model.warnings()).isEmpty();
        assertThat(Images.decodeRgba(material(model).texture(Slot.COLOR).image()))
                .asHexString()
                .isEqualTo("FF0000FF");
    }

    /** Of the first part's colour map, in hexadecimal. */
    static String texels(Model model) {
        return texels(material(model));
    }

    static String texels(Material material) {
        return HexFormat.of()
                .withUpperCase()
                .formatHex(Images.decodeRgba(material.texture(Slot.COLOR).image()));
    }

    static void assertInvalid(ThrowingCallable reading, String cause) {
        Refusals.assertRefused(reading, Refusal.Kind.INVALID, null, cause);
    }

    static void assertTooLarge(ThrowingCallable reading, String setting) {
        Refusals.assertRefused(reading, Refusal.Kind.TOO_LARGE, null, setting);
    }
}
