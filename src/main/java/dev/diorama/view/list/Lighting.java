package dev.diorama.view.list;

import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Light;
import java.util.List;
import java.util.Objects;

/**
 * What lights a picture.
 *
 * @param ambient the strength of the environment, which lights from all around
 * @param dropped how many more lights reach the view
 */
public record Lighting(List<ViewLight> lights, double ambient, int dropped) {
    /** The most lights that the shaders take. */
    public static final int MAX_LIGHTS = 1024;

    public Lighting(List<ViewLight> lights, double ambient) {
        this(lights, ambient, 0);
    }

    /** The index of the strongest directional light, or -1  if none shines. */
    public int main() {
        int main = -1;
        double strongest = 0;
        for (int i = 0; i < lights.size(); i++) {
            Light light = lights.get(i).light();
            double strength = light.intensity()
                    * (light.color().red()
                            + light.color().green()
                            + light.color().blue());
            if (light.type() == Light.Type.DIRECTIONAL && strength > strongest) {
                main = i;
                strongest = strength;
            }
        }
        return main;
    }

    /** Only the built-in studio makes way for a scene's own lights: an environment that was chosen shines as it is. */
    public Lighting under(Display display) {
        Double intensity = display.environmentIntensity();
        return intensity == null && display.environment() == null
                ? this
                : new Lighting(lights, Objects.requireNonNullElse(intensity, 1.0), dropped);
    }

    public List<String> warnings() {
        return dropped == 0
                ? List.of()
                : List.of("A picture has " + MAX_LIGHTS + " lights at most. The " + dropped
                        + " that are weakest at the view's target are left out.");
    }
}
