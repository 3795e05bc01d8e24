package dev.diorama.geometry.math;

/** Arithmetic on single packed matrices (see {@link Matrices}) that allocates nothing. */
public final class Affine {
    private Affine() {}

    public static double[] translation(Vec3 to) {
        return new double[] {1, 0, 0, 0, 1, 0, 0, 0, 1, to.x(), to.y(), to.z()};
    }

    public static double determinant(double[] m) {
        return m[0] * (m[4] * m[8] - m[5] * m[7])
                + m[1] * (m[5] * m[6] - m[3] * m[8])
                + m[2] * (m[3] * m[7] - m[4] * m[6]);
    }

    /** Writes the inverse of the first three columns. The determinant must not be 0. */
    public static void invertAxes(double[] m, double determinant, double[] dest) {
        double share = 1 / determinant;
        dest[0] = (m[4] * m[8] - m[5] * m[7]) * share;
        dest[1] = (m[7] * m[2] - m[8] * m[1]) * share;
        dest[2] = (m[1] * m[5] - m[2] * m[4]) * share;
        dest[3] = (m[5] * m[6] - m[3] * m[8]) * share;
        dest[4] = (m[8] * m[0] - m[6] * m[2]) * share;
        dest[5] = (m[2] * m[3] - m[0] * m[5]) * share;
        dest[6] = (m[3] * m[7] - m[4] * m[6]) * share;
        dest[7] = (m[6] * m[1] - m[7] * m[0]) * share;
        dest[8] = (m[0] * m[4] - m[1] * m[3]) * share;
    }

    /**
     * Writes the matrix that applies {@code m}, subtracts {@code origin}, and then applies the three columns of
     * {@code axes}. Subtracting first keeps the digits of what lies near an origin far out.
     */
    public static void relative(double[] axes, double[] origin, double[] m, double[] dest) {
        for (int at = 0; at < Matrices.STRIDE; at += 3) {
            double x = at == 9 ? m[9] - origin[0] : m[at];
            double y = at == 9 ? m[10] - origin[1] : m[at + 1];
            double z = at == 9 ? m[11] - origin[2] : m[at + 2];
            dest[at] = axes[0] * x + axes[3] * y + axes[6] * z;
            dest[at + 1] = axes[1] * x + axes[4] * y + axes[7] * z;
            dest[at + 2] = axes[2] * x + axes[5] * y + axes[8] * z;
        }
    }

    /**
     * No vector grows by more than this under the matrix. Its square is Gershgorin's bound on the eigenvalues of MᵀM, which
     * is exact when the axes are square to each other.
     */
    public static double largestStretch(double[] m) {
        double ab = Math.abs(m[0] * m[3] + m[1] * m[4] + m[2] * m[5]);
        double bc = Math.abs(m[3] * m[6] + m[4] * m[7] + m[5] * m[8]);
        double ca = Math.abs(m[6] * m[0] + m[7] * m[1] + m[8] * m[2]);
        return Math.sqrt(Math.max(
                squaredLength(m, 0) + ab + ca, Math.max(squaredLength(m, 1) + ab + bc, squaredLength(m, 2) + bc + ca)));
    }

    public static double squaredLength(double[] m, int column) {
        int at = column * 3;
        return m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2];
    }
}
