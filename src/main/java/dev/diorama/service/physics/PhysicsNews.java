package dev.diorama.service.physics;

import dev.diorama.physics.world.Contact;
import java.util.List;

/** What running physics has to tell a scene's listeners. It is published as an application event, on the stepping thread. */
public record PhysicsNews(String scene, long revision, List<Contact> contacts, List<String> faults) {}
