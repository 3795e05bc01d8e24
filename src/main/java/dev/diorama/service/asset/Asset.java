package dev.diorama.service.asset;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.json.Names;
import dev.diorama.material.image.Image;
import dev.diorama.model.Model;
import dev.diorama.scene.component.Joint;
import dev.diorama.store.ContentStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * What is known of an uploaded file without reading it again.
 *
 * @param hash the SHA-256 of the file
 */
public record Asset(String hash, long bytes, Facts facts) {
    /** Stored as JSON beside the file, so a field keeps its name and meaning for good. One of the two is there. */
    public record Facts(
            String format,
            @Nullable OfModel model,
            @Nullable OfImage image,
            TiledFiles.@Nullable Facts tiled) {
        static final String HDR = "hdr";

        static Facts of(Model model) {
            List<Animation> animations = model.animations().stream()
                    .map(animation -> new Animation(animation.index(), animation.name(), animation.duration()))
                    .toList();
            return new Facts(
                    model.format().extension(),
                    new OfModel(
                            model.triangles(),
                            model.lines(),
                            model.points(),
                            model.bounds(),
                            animations,
                            model.variants(),
                            jointsOf(model),
                            model.warnings()),
                    null,
                    null);
        }

        private static @Nullable List<RobotJoint> jointsOf(Model model) {
            if (model.nodes().stream().allMatch(node -> node.robot() == null)) {
                return null;
            }
            List<RobotJoint> joints = new ArrayList<>();
            for (Model.Node node : model.nodes()) {
                Joint joint = node.joint();
                if (joint != null) {
                    String link = Objects.requireNonNull(node.name());
                    joints.add(new RobotJoint(
                            joint.nameOr(link), Names.of(joint.type()), link, joint.min(), joint.max(), joint.mimic()));
                }
            }
            return joints;
        }

        static Facts of(Image image, String format) {
            return new Facts(format, null, new OfImage(image.width(), image.height()), null);
        }

        String toStored() {
            return JsonMapper.shared().writeValueAsString(this);
        }
    }

    /** The facts of a model. Format 1 lacks its {@code variants}, and only a robot has {@code joints}. */
    public record OfModel(
            long triangles,
            long lines,
            long points,
            @Nullable Aabb bounds,
            List<Animation> animations,
            @Nullable List<String> variants,
            @Nullable List<RobotJoint> joints,
            List<String> warnings) {}

    /** A joint that moves, and the name of the link that it moves. */
    public record RobotJoint(
            String name,
            String type,
            String link,
            @Nullable Double min,
            @Nullable Double max,
            Joint.@Nullable Mimic mimic) {}

    /** An animation in a model. */
    public record Animation(int index, @Nullable String name, double duration) {}

    /** The facts of an image. */
    public record OfImage(int width, int height) {}

    static Asset of(ContentStore.Content content) {
        Facts facts = JsonMapper.shared().readValue(content.description(), Facts.class);
        return new Asset(
                content.hash(),
                facts.tiled() == null ? content.bytes() : facts.tiled().fileBytes(),
                facts);
    }
}
