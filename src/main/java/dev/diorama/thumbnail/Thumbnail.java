package dev.diorama.thumbnail;

import java.util.List;

/**
 * A finished picture.
 *
 * @param warnings what is not shown as the file's author meant
 */
@SuppressWarnings("ArrayRecordComponent") // Thumbnails are never compared.
public record Thumbnail(byte[] file, List<String> warnings, Shot shot) {}
