package dev.diorama.bench.load;

import dev.diorama.geometry.math.Vec3;

/** A camera with the benchmarks' lens. */
record Sight(Vec3 eye, Vec3 target, double far) {
    /** From 20 m above the centre, as in the benchmark of the core. */
    static Sight heading(double angle, double far) {
        return new Sight(new Vec3(0, 20, 0), new Vec3(Math.sin(angle), 20, Math.cos(angle)), far);
    }

    String message() {
        return "{'type':'view','eye':[%s],'target':[%s],'far':%s,'near':0.1,'fovYDeg':60,'width':800,'height':450}"
                .formatted(numbers(eye), numbers(target), far)
                .replace('\'', '"');
    }

    String query() {
        return "?eye=%s&target=%s&far=%s&near=0.1&fovYDeg=60&width=800&height=450"
                .formatted(numbers(eye), numbers(target), far);
    }

    private static String numbers(Vec3 vector) {
        return vector.x() + "," + vector.y() + "," + vector.z();
    }
}
