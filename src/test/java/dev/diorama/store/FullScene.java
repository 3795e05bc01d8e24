package dev.diorama.store;

import dev.diorama.material.TestHdr;
import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.web.Client;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A small scene that uses everything a store must keep, and a way to tell that two scenes are the same. */
final class FullScene {
    private FullScene() {}

    static void build(Client api, String scene) {
        api.put("/assets/kit", TestGlb.textured().bytes()).ok();
        api.put("/assets/sky", TestHdr.redOverGreen()).ok();
        api.put("/assets/paint", TestImages.png(2, 0xFF8800FF, 0x0088FFFF)).ok();
        api.put(
                        scene,
                        "{'up':'z','background':[0.1,0.2,0.3,0.5],'toneMapping':'none','exposure':1.5,'clock':{'time':7,'speed':0}}")
                .ok();
        api.put(scene, "{'shadows':true,'occlusion':true,'environment':'sky','environmentIntensity':0.5}")
                .ok();
        api.put(
                        scene + "/meshes/quad",
                        "{'mode':'triangleFan','positions':[0,0,0,1,0,0,1,1,0,0,1,6200000.1],'uvs':[0,0,1,0,1,1,0,1],'colors':[1,0,0,0,1,0,0,0,1,0.1,0.2,0.3],'activeCount':3}")
                .ok();
        api.put(
                        scene + "/meshes/tri",
                        "{'positions':[0,0,0,1,0,0,0,1,0],'indices':[0,1,2],'normals':[0,0,2,0,0,1,0,0,1],'shading':'flat'}")
                .ok();
        api.post(scene + "/nodes", """
                [{'id':'hall','name':'Halle 棚 🚚','tags':['a','b'],'data':{'n':12345678901234567890,'none':null},
                  'material':{'color':'#FF8800','metallic':0.5,'roughness':0.25,'emissive':[2,0,0],'opacity':0.75,
                              'unlit':false,'doubleSided':true,'wireframe':false,'pointSize':4,'lineWidth':2,'alphaMode':'mask'},
                  'children':[
                    {'id':'rack;1','mesh':{'shape':'box','size':[1,2,3]},'position':[0.1,0.2,0.3],'eulerDeg':[10,20,30],'scale':[-1,2,0]},
                    {'id':'sheared','mesh':{'id':'tri'},'matrix':[1,0,0,0,0.5,1,0,0,0,0,1,0,4,5,6,1],'cull':'never'},
                    {'id':'sign','mesh':{'id':'quad'},'material':{'texture':'paint'},'visible':false}]},
                 {'id':'eye','camera':{'intrinsics':{'fx':500,'fy':400,'cx':300,'cy':260,'width':640,'height':480},'axes':'opencv','near':0.1}},
                 {'id':'rover','lidar':{'elevationsDeg':[-10,0.5],'columns':36,'azimuthDeg':[-90,90],'minRange':0.2},
                  'camera':{'intrinsics':{'fx':500,'fy':400,'cx':300,'cy':260,'width':640,'height':480,'distortion':[-0.2,0.05,0.001,0,0]},
                            'frustum':{'depth':0.3,'texture':'paint'}}},
                 {'id':'plan','camera':{'orthoHeight':9,'far':50}},
                 {'id':'gate','zone':{'shape':'box','size':[1,2,3],'tags':['robot','ü']}},
                 {'id':'post','link':'free','role':'collision','hollow':true,'children':[
                   {'id':'hinge','joint':{'type':'revolute','name':'j0','axis':[0,3,4],'min':-1,'max':1,'value':0.3}},
                   {'id':'latch','joint':{'type':'prismatic','mimic':{'joint':'j0','multiplier':2,'offset':1}}}]},
                 {'id':'aura','zone':{'shape':'sphere'}},
                 {'id':'lobby','cell':true},
                 {'id':'cellar','cell':{'min':[-1,-3,-1],'max':[1,0,2]}},
                 {'id':'hatch','portal':{'cells':['lobby','cellar'],'points':[[0,0,0],[1,0,0],[0,0,1]],'open':false}},
                 {'id':'porch','portal':{'cells':[null,'lobby'],'points':[[0,0,0],[1,0,0],[1,2,0],[0,2,0]]}},
                 {'id':'wide','camera':{'fovYDeg':90},'label':{'text':'Tor 门','color':'#ffcc00'}},
                 {'id':'lamp','light':{'type':'spot','color':'#ffeedd','intensity':40,'range':9,'innerConeDeg':10,'outerConeDeg':30},'position':[0,0,4]},
                 {'id':'fan','pinWorld':true,'static':true,'boundingVolume':'obb','fixedBounds':{'min':[-9,-9,-9],'max':[9,9,9]},
                  'controllers':[{'type':'spin','axis':[1,2,3],'degPerSecond':30,'speed':2,'phase':1},
                    {'type':'path','points':[[0,0,0],[1,0.5,2]],'metresPerSecond':1.5,'repeat':'cycle','forward':'+x'},
                    {'type':'track','target':'lamp','up':[0,1,0],'forward':'-x'},
                    {'type':'keyframes','path':'scale','times':[0,9],'values':[1,[1,2,3]],'interpolation':'cubic','repeat':'cycle'}],
                  'switch':{'active':'levels'},'children':[
                   {'id':'glow','light':{'type':'point','scope':'parent'}},
                   {'id':'levels','lod':{'distances':[1e4]},'billboard':{'mode':'up','forward':'+x'},'children':[
                    {'id':'sparks','particles':{'positions':[0,0,0,1,0,0],'sizes':[0.1,0.2],'colors':[1,0,0,0,1,0],'velocities':[0,0,1,0,0,0.1],'lifetime':2}}]}]},
                 {'id':'upright','model':{'asset':'kit','up':'z'}},
                 {'id':'robot','children':[{'id':'early','mesh':{'shape':'torus','radius':2}}]}]""").ok();
        api.patch(scene + "/nodes/robot", "{'model':{'asset':'kit'}}").ok();
        api.patch(scene + "/nodes/robot:1", "{'name':null,'position':[1,2,3],'material':{'color':[0,1,0]}}")
                .ok();
        api.post(scene + "/nodes", "{'id':'guest','parent':'robot:1','mesh':{'shape':'sphere'}}")
                .ok();
        api.put(
                        scene + "/meshes/grown",
                        "{'positions':[0,0,0,1,0,0,0,1,0],'indices':[0,1,2],'normals':[0,0,1,0,0,1,0,0,1]}")
                .ok();
        api.patch(scene + "/meshes/grown", "{'append':{'positions':[1,1,0],'normals':[0,0,1],'indices':[1,3,2]}}")
                .ok();
        api.patch(scene + "/nodes/plan", "{'parent':'hall'}").ok();
        api.put(scene, "{'gravity':[0,0.5,-3]}").ok();
        api.post(
                        scene + "/nodes",
                        "{'id':'stone','position':[40,0,9],'mesh':{'shape':'box'},'body':{'mass':2,'friction':0.7,'restitution':0.1,'collider':'hull'}}")
                .ok();
        api.post(scene + "/impulse", "{'node':'stone','impulse':[1,2,3],'point':[41,0,9]}")
                .ok();
        api.post(scene + "/transforms", "{'ids':['guest','lamp'],'rotations':[0,0,1,1,1,0,0,3]}")
                .ok();
    }

    /** The document and the draw list, without what may differ between two scenes that are the same. */
    static JsonNode state(Client api, String scene, String query) {
        ObjectNode state =
                (ObjectNode) api.get(scene + "/document?time=0" + query).json();
        state.remove("revision");
        JsonNode items = api.get(scene + "/draw-list?eye=0,-900,0&target=0,0,0&fovYDeg=170" + query)
                .json()
                .get("items");
        ObjectNode drawn = state.putObject("drawn");
        items.forEach(item -> drawn.set(item.get("key").asString(), item));
        return state;
    }

    static JsonNode state(Client api, String scene) {
        return state(api, scene, "");
    }
}
