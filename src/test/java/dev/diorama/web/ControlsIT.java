package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ControlsIT {
    private final TestServer api = TestServer.shared();
    private final String scene = Client.newScene();
    private final String controls = scene + "/controls";
    private final String control = controls + "/a";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'type':'slider'                               | 'type':'slider','min':0,'max':1,'value':0
            'type':'slider','min':2,'max':9,'step':0.5    | 'type':'slider','min':2,'max':9,'step':0.5,'value':2
            'type':'number','max':-3                      | 'type':'number','max':-3,'value':-3
            'type':'number','value':0.1,'label':'倉庫'     | 'type':'number','value':0.1,'label':'倉庫'
            'type':'checkbox','group':'g'                 | 'type':'checkbox','group':'g','value':false
            'type':'select','options':['1',1,true]        | 'type':'select','options':['1',1,true],'value':'1'
            'type':'select','options':[2,0],'value':-0.0  | 'type':'select','options':[2,0],'value':0
            'type':'text'                                 | 'type':'text','value':''
            'type':'color','value':[1,0,0.2159]           | 'type':'color','value':'#ff0080'
            'type':'button'                               | 'type':'button'
            'type':'readout','value':'a\\nb'              | 'type':'readout','value':'a\\nb'
            """)
    void eachTypeReadsBackWithItsDefaultsAlsoFromTheLog(String given, String read) {
        long revision = api.put(control, "{" + given + "}").expect(201).revision();
        JsonNode expected = Answer.parse("{'id':'a'," + read + "}");

        assertThat(api.get(control).json()).isEqualTo(expected);
        api.put(control, api.get(control).bytes()).expect(200);
        api.delete(control).ok();
        api.get(control).refused(404, null, "no control");
        assertThat(api.get(control + "?revision=" + revision).json()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'value':5                                  | /value     | at most 4
            'value':'2'                                | /value     | number
            'max':1                                    | ""         | Give a 'value' too
            'min':4                                    | /min       | less than 'max'
            'step':0                                   | /step      | 0
            'options':['a']                            | /options   | only for a select
            'id':'b'                                   | /id        | the path
            'lable':'b'                                | /lable     | 'label'
            'type':null                                | ""         | 'type'
            'type':'select'                            | ""         | 'options'
            'type':'select','options':['a','a']        | /options/1 | twice
            'type':'select','options':['1'],'value':1  | /value     | one of
            'type':'button','value':true               | /value     | press
            'type':'color','value':[1,1,1,0.5]         | /value     | opaque
            'type':'readout','value':[1]               | /value     | a string
            """)
    void aPatchThatDoesNotFitIsRefusedAndChangesNothing(String fields, String pointer, String words) {
        api.put(control, "{'type':'slider','max':4,'value':2}").ok();
        JsonNode before = api.get(control).json();

        api.patch(control, "{" + fields + "}").refused(422, pointer, words);

        assertThat(api.get(control).json()).isEqualTo(before);
    }

    @Test
    void theOrderIsThatOfCreationThroughARevertAndADocument() {
        List.of("c", "a", "b", "a")
                .forEach(id -> api.put(controls + "/" + id, "{'type':'number','value':1}")
                        .ok());
        long revision = api.get(scene).revision();
        JsonNode then = api.get(controls).json();
        Answer first = api.get(controls + "?limit=2");
        String rest = controls + "?cursor=" + first.json().get("next").asString();
        assertThat(first.each("id")).containsExactly("c", "a");
        assertThat(api.get(rest).each("id")).containsExactly("b");
        byte[] document = api.get(scene + "/document").bytes();

        api.delete(controls + "/c").ok();
        api.delete(controls + "/b").ok();
        api.put(controls + "/c", "{'type':'text'}").ok();
        api.patch(control, "{'value':7}").ok();
        assertThat(api.get(controls).each("id")).containsExactly("a", "c");
        api.get(rest).expect(410);
        api.post(scene + "/revert", "{'revision':" + revision + "}").ok();

        assertThat(api.get(controls).json()).isEqualTo(then);
        String copy = Client.newScene();
        api.put(copy + "/controls/old", "{'type':'button'}").ok();
        api.put(copy + "/document", document).ok();
        assertThat(api.get(copy + "/controls").json()).isEqualTo(then);
    }

    @Test
    void aSceneHasAThousandAtMost() {
        String thousand = IntStream.range(0, 1000)
                .mapToObj(i -> "{'id':'c" + i + "','type':'button'}")
                .collect(Collectors.joining(","));
        api.put(scene + "/document", "{'version':1,'nodes':[],'controls':[" + thousand + "]}")
                .ok();

        api.put(control, "{'type':'button'}").refused(413, null, "1000 controls");
        api.put(controls + "/c7", "{'type':'text'}").expect(200);
    }

    @Test
    void aPreconditionIsAboutThatControlAlone() {
        String tag = api.put(control, "{'type':'number'}", "If-None-Match", "*").header("ETag");
        api.put(controls + "/other", "{'type':'readout','value':1}").ok();

        api.put(control, "{'type':'number'}", "If-None-Match", "*").expect(412);
        api.patch(control, "{'value':1}", "If-Match", tag).ok();
        api.patch(control, "{'value':2}", "If-Match", tag).refused(412, null, "Control 'a'");
    }

    @Test
    void listenersHearOfEachValueThatIsSetAndOfNothingElse() {
        api.put(control, "{'type':'number'}").ok();
        long before = api.put(controls + "/go", "{'type':'button'}").revision();
        try (EventClient events = new EventClient(api, scene + "/events")) {
            api.patch(control, "{'label':'A'}").ok();
            long first = api.patch(control, "{'value':3}").revision();
            long again = api.patch(control + "?durable=false", "{'value':3}").revision();
            api.post(controls + "/go/press", "").expect(204);

            assertThat(events.expect("change", "change", "control").data()).isEqualTo(event("a", "3", first));
            assertThat(events.expect("change", "control").data()).isEqualTo(event("a", "3", again));
            assertThat(events.expect("control").data()).isEqualTo(event("go", "true", again));
            assertThat(api.get(scene).revision()).isEqualTo(again);

            long reverted =
                    api.post(scene + "/revert", "{'revision':" + before + "}").revision();
            assertThat(events.expect("change", "control").data()).isEqualTo(event("a", "0", reverted));
        }
        api.patch(control, "{'value':4}").ok();
        api.patch(control, "{'value':null}").ok();
        assertThat(api.get(control).json().get("value").asInt()).isZero();
        api.post(control + "/press", "").refused(422, null, "only a button");
        api.post(controls + "/absent/press", "").expect(404);
    }

    private static JsonNode event(String id, String value, long revision) {
        return Answer.parse("{'id':'%s','value':%s,'revision':%d}".formatted(id, value, revision));
    }
}
