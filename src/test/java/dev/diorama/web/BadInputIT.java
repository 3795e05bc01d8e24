package dev.diorama.web;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputIT extends Scenario {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', emptyValue = "", textBlock = """
            ""                                          | 400 |                   | empty
            {'id':'a',}                                 | 400 | /id               | line 1, column 11
            {'id':'a','position':[1,2                   | 400 | /position/1       | end-of-input
            {id:a}                                      | 400 | ""                | double-quote
            {'id':'a'} {'id':'b'}                       | 400 |                   | one array
            {'id':'a','id':'b'}                         | 400 | /id               | Duplicate
            {'position':[NaN,0,0]}                      | 400 | /position/0       | NaN
            [{'postion':1},{'id':]                      | 400 | /1/id             | not valid JSON
            42                                          | 422 | ""                | must be a node
            null                                        | 422 | ""                | must be a node
            [{},[]]                                     | 422 | /1                | must be a node
            {'id':'a','postion':[0,0,0]}                | 422 | /postion          | Node 'a': Unknown field 'postion'. Did you mean 'position'?
            {'material':{'colour':'#ffffff'}}           | 422 | /material/colour  | Did you mean 'color'?
            {'a/b~':1}                                  | 422 | /a~1b~0           | 'a/b~'
            {'color':'#ff0000'}                         | 422 | /color            | 'material'
            {'shape':'box'}                             | 422 | /shape            | 'mesh'
            {'id':''}                                   | 422 | /id               | 1 to 200
            {'id':'a/b'}                                | 422 | /id               | no /
            {'id':'..'}                                 | 422 | /id               | folder
            {'id':'a\\nb'}                              | 422 | /id               | control
            {'id':7}                                    | 422 | /id               | a string
            {'position':[1,2]}                          | 422 | /position         | 3 numbers
            {'position':[1,'2',3]}                      | 422 | /position/1       | the text '2'
            {'position':[1,null,3]}                     | 422 | /position/1       | not null
            {'position':[1e999,0,0]}                    | 422 | /position/0       | finite
            {'scale':1e31}                              | 422 | /scale            | 1e30
            {'scale':1e20,'children':[{'id':'b','scale':1e20}]} | 422 |           | 'b'
            {'rotation':[0,0,0,0]}                      | 422 | /rotation         | zero quaternion
            {'rotation':[0,90,0]}                       | 422 | /rotation         | eulerDeg
            {'rotation':[0,0,0,1],'eulerDeg':[0,0,0]}   | 422 | /eulerDeg         | together with 'rotation'
            {'eulerOrder':'XYZ'}                        | 422 | /eulerOrder       | 'eulerDeg'
            {'axisAngle':{'axis':[0,0,0],'angleDeg':1}} | 422 | /axisAngle/axis   | no direction
            {'axisAngle':{'axis':[0,1,0]}}              | 422 | /axisAngle        | 'angleDeg'
            {'matrix':[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]} | 422 | /matrix          | column-major
            {'matrix':[],'scale':2}                     | 422 | /scale            | 'matrix'
            {'space':'world'}                           | 422 | /space            | 'translateBy'
            {'lookAt':{'target':[0,0,0]}}               | 422 | /lookAt/target    | no direction
            {'lookAt':{'target':'nobody'}}              | 422 | /lookAt/target    | 'nobody'
            [{'id':'a'},{'id':'b','parent':'nobody'}]   | 422 | /1/parent         | Node 'b': Its parent 'nobody'
            [{'id':'a','parent':'b'},{'id':'b','parent':'a'}] | 409 | /0/parent   | cycle
            {'id':'a','parent':'a'}                     | 409 | /parent           | cycle
            [{'id':'a'},{'children':[{'id':'a'}]}]      | 409 | /1/children/0/id  | taken
            {'id':'a','children':[{'parent':'b'}]}      | 422 | /children/0/parent | 'a'
            {'mesh':'box'}                              | 422 | /mesh             | shape
            {'mesh':{'shape':'boxx'}}                   | 422 | /mesh/shape       | Did you mean 'box'?
            {'mesh':{'shape':'box','radius':1}}         | 422 | /mesh/radius      | size
            {'mesh':{'shape':'box','size':[1,0,1]}}     | 422 | /mesh/size/1      | above 0
            {'mesh':{'id':'nothing'}}                   | 422 | /mesh/id          | 'nothing'
            {'material':{'color':'red'}}                | 422 | /material/color   | #rrggbb
            {'material':{'color':[255,0,0]}}            | 422 | /material/color/0 | from 0 to 1
            {'material':{'opacity':2}}                  | 422 | /material/opacity | from 0 to 1
            {'camera':{'fovYDeg':180}}                  | 422 | /camera/fovYDeg   | less than 180
            {'camera':{'near':2,'far':1}}               | 422 | /camera           | 'far'
            {'camera':{'intrinsics':{'fx':1}}}          | 422 | /camera/intrinsics | 'fy'
            {'light':{}}                                | 422 | /light            | 'type'
            {'light':{'type':'point','outerConeDeg':9}} | 422 | /light/outerConeDeg | spot
            {'visible':'false'}                         | 422 | /visible          | true or false
            {'name':'cut \\ud83d'}                      | 422 | /name             | surrogate
            {'tags':'red'}                              | 422 | /tags             | an array
            """)
    void aBadFirstNodeCreatesNoScene(String body, int status, String pointer, String words) {
        post(body).refused(status, pointer, words);
        api.get(scene).expect(404);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', emptyValue = "", textBlock = """
            POST   | /nodes      | [{'id':'new'},{'id':'a'}]                      | 409 | /1/id        | taken
            PATCH  | /nodes/a    | {'name':'x','parent':'b'}                      | 409 | /parent      | cycle
            PUT    | /nodes/a    | {'parent':'a'}                                 | 409 | /parent      | cycle
            PATCH  | /nodes/b    | {'parent':'nobody'}                            | 422 | /parent      | 'nobody'
            PATCH  | /nodes/b    | {'parent':null,'scale':2,'mesh':{'size':-1}}   | 422 | /mesh/size   | Node 'b'
            PATCH  | /nodes/b    | {'id':'c'}                                     | 422 | /id          | cannot change
            PATCH  | /nodes/b    | {'keep':'world'}                               | 422 | /keep        | 'parent'
            PATCH  | /nodes/b    | {'children':[{}]}                              | 422 | /children/0  | POST
            PATCH  | /nodes/b    | [{'op':'replace'}]                             | 422 | ""           | an object
            PUT    | /nodes/a%09 | {}                                             | 422 | /id          | control
            PUT    | /nodes/a    | {'children':[{'id':'x'},{'id':'x'}]}           | 409 | /children/1/id | twice
            PUT    | ""          | {'backgroud':'#000000'}                        | 422 | /backgroud   | 'background'
            PUT    | ""          | {'exposure':2,'clock':{'speed':'fast'}}        | 422 | /clock/speed | a number
            PUT    | ""          | {'up':'x'}                                     | 422 | /up          | y, z
            POST   | /batch      | {}                                             | 422 | ""           | 'ops'
            POST   | /batch      | []                                             | 422 | ""           | an object
            POST   | /transforms | {'ids':['a','b'],'positions':[1,2,3]}          | 422 | /positions   | need 6
            POST   | /transforms | {'ids':['a'],'positions':[[1,2,3]]}            | 422 | /positions/0 | flat
            POST   | /transforms | {'ids':['a'],'positions':[1,2,1e999]}          | 422 | /positions/2 | finite
            POST   | /transforms | {'ids':['a','b'],'rotations':[0,0,0,1,0,0,0,0]} | 422 | /rotations/4 | Node 'b'
            POST   | /transforms | {'ids':['a','c'],'positions':[1,2,3,4,5,6]}    | 404 | /ids/1       | 'c'
            POST   | /transforms | {'ids':['a'],'position':[1,2,3]}               | 422 | /position    | 'positions'
            POST   | /transforms | {'positions':[]}                               | 422 | ""           | 'ids'
            PUT    | /meshes/m   | {'positions':[0,0,0,1,0,0,0,1,0],'indices':[0,1,3]} | 422 | /indices/2 | out of range
            PATCH  | /meshes/m   | {'indices':[0,1,-1]}                           | 422 | /indices/2   | out of range
            PATCH  | /meshes/m   | {'indices':[0,1,1.5]}                          | 422 | /indices/2   | whole number
            PATCH  | /meshes/m   | {'positions':[0,0]}                            | 422 | /positions   | 3 numbers
            PATCH  | /meshes/m   | {'colors':[1,1,1]}                             | 422 | /colors      | 3 vertices
            PATCH  | /meshes/m   | {'mode':'lines'}                               | 422 | /positions   | multiple of 2
            PATCH  | /meshes/m   | {'activeCount':4}                              | 422 | /activeCount | 0 to 3
            PUT    | /meshes/m   | {'vertices':[0,0,0]}                           | 422 | /vertices    | Did you mean 'positions'?
            PUT    | /meshes/m   | {}                                             | 422 | ""           | 'positions'
            POST   | /nodes?dry=1              | {}                               | 422 |              | 'dry'
            POST   | /transforms?durable=maybe | {'ids':[]}                       | 422 |              | true or false
            DELETE | /nodes/a?recursive=false  | ""                               | 422 |              | 'recursive'
            POST   | /nodes/a    | {}                                             | 405 |              | PATCH
            """)
    void aBadWriteChangesNothing(String method, String path, String body, int status, String pointer, String words) {
        api.put(scene + "/meshes/m", "{'positions':[0,0,0,1,0,0,0,1,0]}").ok();
        create("{'id':'a','children':[{'id':'b'," + BOX + "}]}");
        changingNothing(() -> api.send(method, scene + path, Client.bytes(body)))
                .refused(status, pointer, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /render.png?widht=9                | 422 | Unknown query parameter 'widht'. Did you mean 'width'?
            /render.png?fov=40                 | 422 | 'fovYDeg'
            /render.png?width=0                | 422 | from 1
            /render.png?width=1.5              | 422 | whole number
            /render.png?width=8193             | 413 | diorama.limits.image-side
            /render.png?width=9&width=9        | 422 | twice
            /render.png?background=red         | 422 | 'red'
            /render.png?background=            | 422 | %23
            /draw-list?eye=1,2                 | 422 | 3 numbers with commas
            /draw-list?eye=1,NaN,3             | 422 | 'NaN'
            /draw-list?eye=1,2,3&target=1,2,3  | 422 | no direction
            /draw-list?up=0,0,0                | 422 | no direction
            /draw-list?fovYDeg=9&orthoHeight=2 | 422 | together
            /draw-list?camera=a&eye=1,2,3      | 422 | together
            /draw-list?near=2&far=1            | 422 | less than 'far'
            /draw-list?near=0                  | 422 | more than 0
            /draw-list?frame=nobody            | 404 | 'nobody'
            /nodes?limit=10001                 | 422 | 10000
            /nodes?cursor=nonsense             | 422 | 'next'
            /nodes?time=soon                   | 422 | a number
            /nodes/a%2Fb                       | 400 | no id holds a /
            /stream                            | 400 | WebSocket
            /stream?format=xml                 | 422 | json
            /node/a                            | 404 | no route
            """)
    void aBadReadNamesItsCause(String path, int status, String words) {
        create("{'id':'a'}");
        api.get(scene + path).refused(status, null, words);
    }

    @Test
    void onlyAWriteOfContentCreatesAScene() {
        patch("a", "{}").refused(404, null, "no scene");
        api.post(scene + "/transforms", "{'ids':[]}").refused(404, null, "no scene");
        api.get(scene + "/render.png").refused(404, null, "no scene");
        batch("{'op':'delete','id':'a'}").expect(404);
        api.put(scene, "{'exposure':-1}").refused(422, "/exposure");
        api.get(scene).expect(404);
        api.put("/scenes/" + "s".repeat(201), "").refused(422, null, "200");
    }

    @Test
    void bytesThatAreNotUtf8AreUnparseable() {
        byte[] latin = {'{', '"', 'i', 'd', '"', ':', '"', (byte) 0xE9, '"', '}'};
        api.send("POST", scene + "/nodes", latin).refused(400, "/id", "UTF-8");
    }

    @Test
    void anotherSitesPageCannotWrite() {
        changingNothing(() -> api.post(scene + "/nodes", "{}", "Origin", "http://other.example"))
                .refused(403, null, "other.example");
        api.post(scene + "/nodes", "{}", "Origin", api.url("")).ok();
    }
}
