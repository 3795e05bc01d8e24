package dev.diorama.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.material.environment.Skybox;
import dev.diorama.render.gpu.DeviceCache;
import dev.diorama.render.gpu.DeviceImage;
import dev.diorama.render.gpu.Programs;
import dev.diorama.render.gpu.TextureUnits;

/** Draws the environment as a picture's background. */
final class SkyPass {
    private final int vertexArray = glGenVertexArrays();
    private final int program = Programs.link("", "sky.vert", "sky.frag");

    void draw(Skybox skybox, DeviceCache cache) {
        TextureUnits.bind(
                TextureUnits.BEHIND,
                cache.getForPicture(skybox.hash(), DeviceImage.class, () -> DeviceImage.upload(skybox))
                        .name());
        glUseProgram(program);
        glBindVertexArray(vertexArray);
        glDisable(GL_CULL_FACE);
        glDisable(GL_BLEND);
        glDisable(GL_DEPTH_TEST);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glEnable(GL_DEPTH_TEST);
    }
}
