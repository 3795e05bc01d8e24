package dev.diorama.render.pass;

import dev.diorama.render.sensor.SensorImage;

/** The colour and the sensed image of one list. */
public record Capture(Pixels color, SensorImage sensed) {}
