package dev.diorama.model;

/** Pieces of URDF. */
public final class TestRobots {
    /** An arm whose parts lie along X: a turning upper arm, a slider, and a finger that follows the slider. */
    public static final String ARM = robot(
            "<material name='red'><color rgba='1 0 0 1'/></material>",
            link("base", visual(mesh("package://arm/meshes/plate.stl"), "<material name='red'/>")),
            link(
                    "arm/upper",
                    both(
                            "<cylinder radius='0.1' length='1'/>",
                            "<origin xyz='0.5 0 0' rpy='0 1.5707963267948966 0'/>")),
            link("hand", both("<sphere radius='0.2'/>", "")),
            link("finger"),
            link("tool"),
            joint(
                    "shoulder",
                    "revolute",
                    "base",
                    "arm/upper",
                    "<origin xyz='0 0 1'/><axis xyz='0 0 2'/><limit lower='-2' upper='2'/>"),
            joint("reach", "prismatic", "arm/upper", "hand", "<origin xyz='1 0 0'/><limit upper='1'/>"),
            joint("pinch", "prismatic", "hand", "finger", "<mimic joint='reach' multiplier='2' offset='0.25'/>"),
            joint("mount", "fixed", "hand", "tool", "<origin xyz='0.5 0 0'/>"));

    private TestRobots() {}

    /** A package with the square of {@link TestFiles} as its plate. */
    public static TestZip zipped(String urdf) {
        return new TestZip().with("arm-main/urdf/arm.urdf", urdf).with("arm-main/meshes/plate.stl", TestFiles.STL);
    }

    public static String robot(String... content) {
        return "<?xml version='1.0'?>\n<robot name='test'>\n" + String.join("\n", content) + "\n</robot>\n";
    }

    public static String link(String name, String... content) {
        return "<link name='" + name + "'>" + String.join("", content) + "</link>";
    }

    public static String joint(String name, String type, String parent, String child, String more) {
        return "<joint name='%s' type='%s'><parent link='%s'/><child link='%s'/>%s</joint>"
                .formatted(name, type, parent, child, more);
    }

    public static String visual(String form, String more) {
        return "<visual><geometry>" + form + "</geometry>" + more + "</visual>";
    }

    public static String collision(String form, String more) {
        return visual(form, more).replace("visual>", "collision>");
    }

    public static String mesh(String reference) {
        return "<mesh filename='" + reference + "'/>";
    }

    private static String both(String form, String origin) {
        return visual(form, origin) + collision(form, origin);
    }
}
