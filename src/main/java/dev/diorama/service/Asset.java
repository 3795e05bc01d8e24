package dev.diorama.service;

import dev.diorama.geometry.ContentHash;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Image;
import dev.diorama.material.Images;
import dev.diorama.model.GlbReader;
import dev.diorama.model.Model;

/** The content of an uploaded file. */
public sealed interface Asset {
    /** The SHA-256 of the file. */
    String hash();

    String format();

    long size();

    /** A model. */
    record OfModel(String hash, String format, long size, Model model) implements Asset {}

    /** An image, for use as a texture. */
    record OfImage(String hash, String format, long size, Image image) implements Asset {}

    /** Tells the format from the bytes. */
    static Asset read(byte[] file, Limits limits) {
        if (GlbReader.recognises(file)) {
            return new OfModel(ContentHash.of(file), "glb", file.length, GlbReader.read(file, limits));
        }
        if (Images.recognises(file)) {
            String format = file[1] == 'P' ? "png" : "jpeg";
            return new OfImage(ContentHash.of(file), format, file.length, Images.read(file, limits));
        }
        throw Refusal.invalid(
                file.length == 0
                        ? "The upload is empty. Send a file with curl --data-binary @file, or as one multipart file."
                        : "The upload is not a GLB model, a PNG or a JPEG. (curl -d changes a file's bytes; use"
                                + " --data-binary @file.)");
    }
}
