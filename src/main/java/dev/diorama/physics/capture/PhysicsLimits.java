package dev.diorama.physics.capture;

import dev.diorama.guard.Limits;
import dev.diorama.query.QueryLimits;

/** The stated ceilings on a simulation. */
public record PhysicsLimits(int bodies, QueryLimits queries, Limits files) {}
