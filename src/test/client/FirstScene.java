import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

/** A user's program on the generated client. Arguments: the API's address, and the id of both a model and the scene to make. */
public class FirstScene {
    public static void main(String[] arguments) throws Exception {
        ApiClient client = new ApiClient();
        System.out.println("default " + client.getBaseUri());
        client.updateBaseUri(arguments[0]);
        String scene = arguments[1];
        NodesApi nodes = new NodesApi(client);

        Asset asset = new AssetsApi(client).getAsset(scene);
        System.out.println("triangles " + asset.getModelAsset().getTriangles());

        NodeInput cart = new NodeInput()
                .id("cart")
                .addControllersItem(new Controller()
                        .type(Controller.TypeEnum.SPIN)
                        .axis(new ControllerAxis("y"))
                        .degPerSecond(0.0));
        NodeInput crate = new NodeInput()
                .id("crate")
                .parent("cart")
                .mesh(new NodeMesh().shape(NodeMesh.ShapeEnum.BOX))
                .material(new Material().color(new ColorInput("#c8873c")).unlit(true));
        NodeInput sign = new NodeInput().id("sign").model(new Placement().asset(scene));
        CreateNodesRequest all = new CreateNodesRequest(List.of(cart, crate, sign));
        System.out.println("created " + nodes.createNodes(scene, all, null, null, null).getIds());

        double far = 6200000.125;
        nodes.patchNode(scene, "crate", new NodeInput().position(List.of(0.0, 0.5, 0.0)), null, null, null, null);
        Transforms poses = new Transforms().ids(List.of("cart")).positions(List.of(far, 0.0, 0.0));
        nodes.setTransforms(scene, poses, null, null, null, null);
        System.out.println("world " + nodes.getNode(scene, "crate", null, null, null).getWorld().getPosition());

        Raycast down = new Raycast().origin(List.of(far, 5.0, 0.0)).direction(List.of(0.0, -1.0, 0.0));
        var hit = new QueriesApi(client).raycast(scene, down, null, null, null).getHits().get(0);
        System.out.println("hit " + hit.getNode() + " at " + hit.getDistance());

        ViewsApi views = new ViewsApi(client);
        List<Double> eye = List.of(far, 0.5, 4.0);
        List<Double> target = List.of(far, 0.5, 0.0);
        DrawList list = views.getDrawList(ViewsApi.APIGetDrawListRequest.newBuilder()
                .scene(scene).eye(eye).target(target).build());
        System.out.println("drawn " + list.getItems().stream().map(Item::getNode).toList());
        File picture = views.renderPng(ViewsApi.APIRenderPngRequest.newBuilder()
                .scene(scene).eye(eye).target(target).width(64).height(48).build());
        Files.move(picture.toPath(), Path.of("picture.png"));

        try {
            nodes.createNodes(scene, new CreateNodesRequest(crate), null, null, null);
        } catch (ApiException refusal) {
            System.out.println("refused " + refusal.getCode());
        }
    }
}
