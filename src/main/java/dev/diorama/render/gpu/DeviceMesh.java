package dev.diorama.render.gpu;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.slice.Runs;

/** A mesh on the device, in the form for drawing it as one kind of primitive. */
interface DeviceMesh extends DeviceCache.Resource {
    static DeviceMesh upload(Mesh mesh, Primitive drawnAs) {
        DeviceMesh uploaded = drawnAs == Primitive.TRIANGLES ? new TriangleMesh(mesh) : new QuadMesh(mesh, drawnAs);
        GlFailure.check("storing a mesh");
        return uploaded;
    }

    /** Binds the mesh's vertex array, to which the caller adds the instances' attributes. */
    void bind();

    Runs runs();

    void draw(int instances, int firstPrimitive, int primitives);
}
