package dev.diorama.model.fbx.motion;

import dev.diorama.model.fbx.file.FbxObject;
import org.joml.Vector3d;

/** The properties of a file's objects at one moment. */
public interface FbxValues {
    FbxValues REST = FbxObject::vector;

    /** A new vector. A property with one number has it in x. */
    Vector3d vector(FbxObject object, String property, double absent);
}
