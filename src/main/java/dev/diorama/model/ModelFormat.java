package dev.diorama.model;

/**
 * A kind of model file.
 *
 * @param extension the usual end of a file's name, without the dot; also the format's name in the API
 * @param title its name in messages
 * @param rank of the models in one zip, that of the highest rank is read; a format that can say more ranks higher
 */
public record ModelFormat(String extension, String title, int rank) {}
