//! Trees saved by Groot2. Each of BehaviorTree.CPP's built-in nodes behaves as it does there.
//!
//! A trace has `A@1` for a cue at one second, and `-A@2` for its cancel.

use crate::support::{Timed, assert_mentions, play_with_files, set, try_play, with_files};

/// Any other leaf is a cue that succeeds after a second.
const LEAVES: &str = r#"<place name="room"/> <character name="ann" in="room" plan="once(ann)"/>
    <property name="lit" of="world"/> <given effect="world.lit = true"/>
    <behavior name="Lit" roles="me:character"><check when="world.lit"/></behavior>
    <behavior name="Ping" roles="me:character"><cue name="Ping"/></behavior>
    <behavior name="Bad" roles="me:character"><cue name="Bad" for="1s"/><fail/></behavior>
    <behavior name="Long" roles="me:character"><cue name="Long" for="5s"/></behavior>
    <behavior name="tree" roles="me:character" file="tree.xml"/>
    <action name="perform" roles="me:character" behavior="tree"/>
    <plan name="once" roles="me:character"><do action="perform(me)"/></plan>"#;

fn file(main: &str, rest: &str) -> String {
    format!(
        r#"<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">{main}</BehaviorTree>{rest}</root>"#
    )
}

#[track_caller]
fn check_file(file: &str, inputs: &[Timed], trace: &str) {
    assert_eq!(play_with_files(LEAVES, &[("tree.xml", file)], inputs).trace(), trace, "{file}");
}

#[track_caller]
fn check(tree: &str, trace: &str) {
    check_file(&file(tree, ""), &[], trace);
}

/// The light goes out at 1.5 seconds.
#[track_caller]
fn check_dark(tree: &str, trace: &str) {
    check_file(&file(tree, ""), &[set(1.5, "world.lit = false")], trace);
}

fn refusal(file: &str) -> String {
    with_files(LEAVES, &[("tree.xml", file)]).unwrap_err().to_string()
}

fn fault(tree: &str) -> String {
    let scenario = with_files(LEAVES, &[("tree.xml", &file(tree, ""))]).unwrap();
    try_play(&scenario, 1, &[]).err().unwrap().to_string()
}

#[test]
fn sequence_and_fallback_resume_at_the_running_child_and_start_again_after_a_halt() {
    check("<Sequence><Ping/><A/><Ping/><Bad/><B/></Sequence>", "Ping@0 A@0 Ping@1 Bad@1 failed@2");
    check("<Fallback><AlwaysFailure/><Bad/><A/><B/></Fallback>", "Bad@0 A@1 done@2");
    check(
        r#"<RetryUntilSuccessful num_attempts="2"><Timeout msec="1500"><Sequence><A/><B/></Sequence></Timeout></RetryUntilSuccessful>"#,
        "A@0 B@1 -B@1.5 A@1.5 B@2.5 -B@3 failed@3",
    );
}

#[test]
fn sequences_and_fallbacks_step_over_a_skipped_child_and_are_skipped_if_all_are() {
    check(r#"<Sequence><Bad _skipIf="1"/><A/></Sequence>"#, "A@0 done@1");
    check(
        r#"<Fallback><Sequence><A _skipIf="1"/><A _skipIf="1"/></Sequence><B/></Fallback>"#,
        "B@0 done@1",
    );
    check(r#"<Sequence><Fallback><A _skipIf="1"/></Fallback><B/></Sequence>"#, "B@0 done@1");
}

#[test]
fn the_async_forms_let_the_rest_of_the_tree_run_between_instant_children() {
    let beside = |series: &str, child: &str| {
        format!("<Parallel><{series}>{child}<A/></{series}><B/></Parallel>")
    };
    check(&beside("Sequence", "<AlwaysSuccess/>"), "A@0 B@0 done@1");
    check(&beside("AsyncSequence", "<AlwaysSuccess/>"), "B@0 A@0 done@1");
    check(&beside("AsyncFallback", "<AlwaysFailure/>"), "B@0 A@0 done@1");
}

#[test]
fn a_sequence_with_memory_keeps_its_place_after_a_failure_and_a_halt_but_not_its_end() {
    for tag in ["SequenceWithMemory", "SequenceStar"] {
        check(
            &format!(
                r#"<RetryUntilSuccessful num_attempts="2"><{tag}><A/><Bad/></{tag}></RetryUntilSuccessful>"#
            ),
            "A@0 Bad@1 Bad@2 failed@3",
        );
        check(
            &format!(
                r#"<RetryUntilSuccessful num_attempts="2"><Timeout msec="1500"><{tag}><A/><B/></{tag}></Timeout></RetryUntilSuccessful>"#
            ),
            "A@0 B@1 -B@1.5 B@1.5 done@2.5",
        );
        check(
            &format!(r#"<Repeat num_cycles="2"><{tag}><A/><B/></{tag}></Repeat>"#),
            "A@0 B@1 A@2 B@3 done@4",
        );
    }
}

#[test]
fn the_reactive_forms_start_from_the_first_child_and_halt_the_others_after_ticking_it() {
    check_dark("<ReactiveSequence><Lit/><Long/></ReactiveSequence>", "Long@0 -Long@1.5 failed@1.5");
    check_dark(
        "<ReactiveFallback><Inverter><Lit/></Inverter><Long/></ReactiveFallback>",
        "Long@0 -Long@1.5 done@1.5",
    );
    check_dark(
        r#"<ReactiveFallback><Sequence><Inverter><Lit/></Inverter><Action ID="A"/></Sequence><Long/></ReactiveFallback>"#,
        "Long@0 A@1.5 -Long@1.5 done@2.5",
    );
}

#[test]
fn parallel_counts_after_each_child_and_halts_the_rest() {
    check("<Parallel><A/><Long/></Parallel>", "A@0 Long@0 done@5");
    check("<Parallel><Long/><Bad/></Parallel>", "Long@0 Bad@0 -Long@1 failed@1");
    check(r#"<Parallel success_count="1"><Ping/><A/></Parallel>"#, "Ping@0 done@0");
    check(
        r#"<Parallel success_count="-2" failure_count="-1"><A/><B/><Long/></Parallel>"#,
        "A@0 B@0 Long@0 -Long@1 done@1",
    );
    check(
        r#"<Parallel success_count="2" failure_count="2"><Bad/><Long/></Parallel>"#,
        "Bad@0 Long@0 -Long@1 failed@1",
    );
    check(r#"<Parallel><B _skipIf="1"/><A/></Parallel>"#, "A@0 done@1");
    check(r#"<Parallel success_count="1"><B _skipIf="1"/><A/></Parallel>"#, "A@0 done@1");
    assert_mentions(
        &refusal(&file(r#"<Parallel success_count="3"><A/><B/></Parallel>"#, "")),
        &["\"3\" is not a whole number from -3 to 2"],
    );
    assert_mentions(
        &fault(
            r#"<Sequence><Script code="n := 3"/><Parallel success_count="{n}"><A/></Parallel></Sequence>"#,
        ),
        &["tree.xml:1:", "<Parallel>", "counts to 3"],
    );
}

#[test]
fn parallel_all_waits_for_all_and_fails_at_its_count() {
    check("<ParallelAll><Bad/><Long/></ParallelAll>", "Bad@0 Long@0 failed@5");
    check(r#"<ParallelAll max_failures="2"><Bad/><Long/></ParallelAll>"#, "Bad@0 Long@0 done@5");
}

#[test]
fn if_then_else_decides_once_and_while_do_else_at_every_tick() {
    check_dark("<IfThenElse><Lit/><Long/><A/></IfThenElse>", "Long@0 done@5");
    check("<IfThenElse><Bad/><Long/><A/></IfThenElse>", "Bad@0 A@1 done@2");
    check("<IfThenElse><AlwaysFailure/><A/></IfThenElse>", "failed@0");
    check_dark("<WhileDoElse><Lit/><Long/><A/></WhileDoElse>", "Long@0 -Long@1.5 A@1.5 done@2.5");
    check_dark("<WhileDoElse><Lit/><Long/></WhileDoElse>", "Long@0 -Long@1.5 failed@1.5");
    check("<WhileDoElse><Lit/><A/></WhileDoElse>", "A@0 done@1");
    check(r#"<WhileDoElse><Sleep msec="700"/><A/></WhileDoElse>"#, "A@0.7 done@1.7");
}

#[test]
fn a_switch_matches_text_or_number_and_halts_a_child_that_is_no_longer_chosen() {
    let switch = r#"<Switch2 variable="{v}" case_1="red" case_2="2.0"><Long/><B/><C/></Switch2>"#;
    check(switch, "C@0 done@1");
    check(&format!(r#"<Sequence><Script code="v := 2"/>{switch}</Sequence>"#), "B@0 done@1");
    check(
        &format!(
            r#"<Parallel><Sequence><Script code="v := 'red'"/><A _post="v := 9"/></Sequence>{switch}</Parallel>"#
        ),
        "A@0 Long@0 -Long@1 C@1 done@2",
    );
    let six = r#"<Switch6 variable="f" case_1="a" case_2="b" case_3="c" case_4="d" case_5="e" case_6="f"><A/><B/><C/><D/><E/><F/><G/></Switch6>"#;
    check(six, "F@0 done@1");
}

#[test]
fn try_catch_runs_its_last_child_after_a_failure_and_still_fails() {
    check("<TryCatch><A/><B/><C/></TryCatch>", "A@0 B@1 done@2");
    check("<TryCatch><Bad/><B/><C/></TryCatch>", "Bad@0 C@1 failed@2");
    check(
        r#"<Timeout msec="500"><TryCatch><A/><Ping/></TryCatch></Timeout>"#,
        "A@0 -A@0.5 failed@0.5",
    );
    check(
        r#"<Timeout msec="500"><TryCatch catch_on_halt="true"><A/><Ping/></TryCatch></Timeout>"#,
        "A@0 -A@0.5 Ping@0.5 failed@0.5",
    );
}

#[test]
fn inverter_and_the_forcers_change_a_result_but_not_a_skip() {
    check("<Inverter><A/></Inverter>", "A@0 failed@1");
    check("<Inverter><Bad/></Inverter>", "Bad@0 done@1");
    check("<ForceSuccess><Bad/></ForceSuccess>", "Bad@0 done@1");
    check("<ForceFailure><A/></ForceFailure>", "A@0 failed@1");
    check(
        r#"<Sequence><ForceFailure><A _skipIf="1"/></ForceFailure><Inverter><A _skipIf="1"/></Inverter><B/></Sequence>"#,
        "B@0 done@1",
    );
}

#[test]
fn repeat_and_retry_count_total_runs_and_forget_the_count_on_a_halt() {
    check(r#"<Repeat num_cycles="3"><A/></Repeat>"#, "A@0 A@1 A@2 done@3");
    check(r#"<Repeat num_cycles="0"><A/></Repeat>"#, "done@0");
    check(
        r#"<Parallel><Repeat num_cycles="2"><Ping/></Repeat><A/></Parallel>"#,
        "Ping@0 A@0 Ping@0 done@1",
    );
    check_dark(
        r#"<Repeat num_cycles="-1"><Sequence><A/><Lit/></Sequence></Repeat>"#,
        "A@0 A@1 failed@2",
    );
    check_dark(
        r#"<RetryUntilSuccessful num_attempts="-1"><Inverter><Lit/></Inverter></RetryUntilSuccessful>"#,
        "done@1.5",
    );
    check(
        r#"<RetryUntilSuccessful num_attempts="2"><Timeout msec="1500"><Repeat num_cycles="2"><A/></Repeat></Timeout></RetryUntilSuccessful>"#,
        "A@0 A@1 -A@1.5 A@1.5 A@2.5 -A@3 failed@3",
    );
    assert_mentions(
        &fault(r#"<Repeat num_cycles="-1"><Ping/></Repeat>"#),
        &["<Repeat>", "takes no story time"],
    );
}

#[test]
fn a_loop_that_nothing_could_end_is_a_fault() {
    assert_mentions(
        &fault(r#"<Repeat num_cycles="-1"><AlwaysSuccess/></Repeat>"#),
        &["takes no story time"],
    );
}

#[test]
fn keep_running_starts_its_child_again_at_the_next_tick() {
    check_dark(
        "<KeepRunningUntilFailure><Sequence><A/><Lit/></Sequence></KeepRunningUntilFailure>",
        "A@0 A@1.033 failed@2.033",
    );
    check_dark("<KeepRunningUntilFailure><Lit/></KeepRunningUntilFailure>", "failed@1.5");
}

#[test]
fn timers_run_on_story_time() {
    check(r#"<Timeout msec="2000"><Long/></Timeout>"#, "Long@0 -Long@2 failed@2");
    check(r#"<Timeout msec="0"><Long/></Timeout>"#, "Long@0 done@5");
    check(r#"<Timeout msec="1000"><A/></Timeout>"#, "A@0 done@1");
    check(r#"<Delay delay_msec="500"><A/></Delay>"#, "A@0.5 done@1.5");
    check(
        r#"<Sequence><Sleep msec="0"/><Ping/><Script code="t := 300"/><Sleep msec="{t}"/></Sequence>"#,
        "Ping@0 done@0.3",
    );
}

#[test]
fn run_once_is_skipped_afterwards_or_gives_the_same_result() {
    check(
        r#"<Repeat num_cycles="2"><Sequence><RunOnce><A/></RunOnce><B/></Sequence></Repeat>"#,
        "A@0 B@1 B@2 done@3",
    );
    check(
        r#"<Repeat num_cycles="2"><Fallback><RunOnce then_skip="false"><A/></RunOnce><B/></Fallback></Repeat>"#,
        "A@0 done@1",
    );
}

#[test]
fn a_precondition_is_not_tested_again_while_its_child_runs() {
    check(
        r#"<Parallel><Sequence><Script code="go := 1"/><A _post="go = 0"/></Sequence><Precondition if="go"><Long/></Precondition></Parallel>"#,
        "A@0 Long@0 done@5",
    );
    check(r#"<Precondition if="false"><A/></Precondition>"#, "failed@0");
    check(r#"<Precondition if="false" else="SUCCESS"><A/></Precondition>"#, "done@0");
    check(
        r#"<Parallel><Sequence><Script code="go := 0"/><A _post="go = 1"/></Sequence><Precondition if="go" else="RUNNING"><B/></Precondition></Parallel>"#,
        "A@0 B@1 done@2",
    );
}

#[test]
fn the_loops_take_one_item_for_each_run_of_the_child() {
    check(
        r#"<LoopInt queue="4;5" value="{n}"><A n="{n}"/></LoopInt>"#,
        "A n=4@0 A n=5@1.033 done@2.067",
    );
    check(
        r#"<LoopDouble queue="0.5;2" value="{n}"><Sequence><A n="{n}"/><AlwaysFailure/></Sequence></LoopDouble>"#,
        "A n=0.5@0 failed@1",
    );
    check(
        r#"<LoopBool queue="true" value="{n}" if_empty="FAILURE"><A n="{n}"/></LoopBool>"#,
        "A n=1@0 failed@1.033",
    );
    check(
        r#"<Sequence><Script code="q := 'x;y'"/><LoopString queue="{q}" value="{s}"><A s="{s}"/></LoopString></Sequence>"#,
        "A s=x@0 A s=y@1.033 done@2.067",
    );
}

#[test]
fn the_update_nodes_test_for_a_write_since_they_last_looked() {
    check(
        r#"<Sequence><Script code="k := 1"/><Repeat num_cycles="2"><Sequence><SkipUnlessUpdated entry="{k}"><A/></SkipUnlessUpdated><B/></Sequence></Repeat></Sequence>"#,
        "A@0 B@1 B@2 done@3",
    );
    check(
        r#"<Parallel><WaitValueUpdate entry="k"><B/></WaitValueUpdate><A _post="k := 1"/></Parallel>"#,
        "A@0 B@1.033 done@2.033",
    );
    check(
        r#"<Sequence><Script code="k := 1"/><Repeat num_cycles="2"><Sequence><WasEntryUpdated entry="k"/><A/></Sequence></Repeat></Sequence>"#,
        "A@0 failed@1",
    );
}

#[test]
fn the_other_leaves_read_and_write_the_blackboard() {
    check(
        r#"<Sequence><SetBlackboard value="x y" output_key="k"/><SetBlackboard value="{k}" output_key="{j}"/><UnsetBlackboard key="k"/><A k="{k}" j="{j}" who="{me}"/></Sequence>"#,
        "A j=x y who=ann@0 done@1",
    );
    check(
        r#"<Sequence><ScriptCondition code="1 &lt; 2"/><A/><ScriptCondition code="2 < 1 && 1"/></Sequence>"#,
        "A@0 failed@1",
    );
    assert_mentions(
        &fault(r#"<Script code="k = 1"/>"#),
        &["nothing has been written to \"k\"", ":="],
    );
    assert_mentions(&fault(r#"<Script code="k := 1 / 0"/>"#), &["divides by zero"]);
}

#[test]
fn scripts_have_their_own_operators_and_precedence() {
    for (script, value) in [
        ("v := 1 + 2 * 3 - 4 / 8", "6.5"),
        ("v := 2; v += 3; v *= 4; v -= 2; v /= 9;", "2"),
        ("v := 2 v += 3\n w := v v *= w", "25"),
        ("v := 'a' .. 1 .. &quot;b&quot;", "a1b"),
        ("v := 1 &lt; 2 &lt; 2 ? 'yes' : 3 >= 3 ? 'so' : 'no'", "so"),
        ("v := 0x0F &amp; 6 | 8 ^ 1", "15"),
        ("v := -(~1) + !0 + !2.5e-1", "3"),
        ("v := false || true &amp;&amp; 'a' != 'b'", "1"),
    ] {
        check(
            &format!(r#"<Sequence><Script code="{script}"/><A v="{{v}}"/></Sequence>"#),
            &format!("A v={value}@0 done@1"),
        );
    }
    for (script, message) in [
        ("v := ", "needs a value"),
        ("v := 'a", "needs a value"),
        ("1 := 2", "only a key"),
        ("v := (1", "needs a )"),
        ("v := 1 )", "needs a value"),
        ("v := 1x", "a number"),
        (&"(".repeat(100_000), "past the limit"),
    ] {
        assert_mentions(
            &refusal(&file(&format!(r#"<Script code="{script}"/>"#), "")),
            &[message, "tree.xml:1:"],
        );
    }
}

#[test]
fn a_subtree_has_its_own_blackboard_joined_to_its_callers_by_its_ports() {
    let sub = r#"<BehaviorTree ID="Sub"><A a="{a}" b="{b}" c="{@c}" d="{_d}" _post="a := 'out'"/></BehaviorTree>"#;
    let call = |ports: &str| {
        file(
            &format!(
                r#"<Sequence><Script code="a := 1; b := 2; c := 3; _d := 4"/><SubTree ID="Sub" {ports}/><B a="{{a}}" b="{{b}}"/></Sequence>"#
            ),
            sub,
        )
    };
    check_file(&call(""), &[], "A c=3@0 B a=1 b=2@1 done@2");
    check_file(&call(r#"a="{b}" b="text""#), &[], "A a=2 b=text c=3@0 B a=1 b=out@1 done@2");
    check_file(&call(r#"b="{=}""#), &[], "A b=2 c=3@0 B a=1 b=2@1 done@2");
    check_file(&call(r#"_autoremap="true""#), &[], "A a=1 b=2 c=3@0 B a=out b=2@1 done@2");
}

#[test]
fn subtrees_may_not_recurse_or_multiply_past_the_limits() {
    assert_mentions(
        &refusal(&file(
            r#"<SubTree ID="Sub"/>"#,
            r#"<BehaviorTree ID="Sub"><SubTree ID="Main"/></BehaviorTree>"#,
        )),
        &["itself as a subtree"],
    );
    for (levels, calls) in [(300, 1), (40, 2)] {
        let tree = |n: usize| {
            format!(
                r#"<BehaviorTree ID="T{n}"><Sequence>{}</Sequence></BehaviorTree>"#,
                format!(r#"<SubTree ID="T{}"/>"#, n + 1).repeat(calls)
            )
        };
        let rest = (0..levels).map(tree).collect::<String>()
            + &format!(r#"<BehaviorTree ID="T{levels}"><A/></BehaviorTree>"#);
        assert_mentions(
            &refusal(&file(r#"<SubTree ID="T0"/>"#, &rest)),
            &["error[limit]", "10000 nodes or 256 deep"],
        );
    }
}

#[test]
fn conditions_before_a_node_go_in_order_and_only_while_is_tested_again() {
    check(r#"<A _skipIf="1" _successIf="1" _failureIf="1"/>"#, "failed@0");
    check(r#"<Fallback><A _skipIf="1" _successIf="1"/><B/></Fallback>"#, "done@0");
    let beside = |guard: &str| {
        format!(
            r#"<Parallel><Sequence><Script code="go := 1"/><A _post="go = 0"/></Sequence><Sequence><Long {guard}/><B/></Sequence></Parallel>"#
        )
    };
    check(&beside(r#"_while="go""#), "A@0 Long@0 -Long@1 B@1 done@2");
    check(&beside(r#"_skipIf="!go""#), "A@0 Long@0 B@5 done@6");
}

#[test]
fn scripts_after_a_node_run_on_its_result_and_a_halt_runs_only_its_own() {
    let hooks =
        r#"_onSuccess="v += 's'" _onFailure="v += 'f'" _post="v += 'p'" _onHalted="v += 'h'""#;
    let after = |node: String| {
        format!(
            r#"<Sequence><Script code="v := '>'"/><ForceSuccess>{node}</ForceSuccess><B v="{{v}}"/></Sequence>"#
        )
    };
    check(&after(format!("<A {hooks}/>")), "A@0 B v=>sp@1 done@2");
    check(&after(format!(r#"<A _failureIf="1" {hooks}/>"#)), "B v=>fp@0 done@1");
    check(
        &after(format!(r#"<Timeout msec="500"><A {hooks}/></Timeout>"#)),
        "A@0 -A@0.5 B v=>h@0.5 done@1.5",
    );
}

#[test]
fn a_file_may_include_others_and_declare_its_nodes() {
    let main = r#"<root BTCPP_format="4"><include path="lib/more.xml"/>
        <BehaviorTree ID="Top"><Sequence><Condition ID="Near"/><Action ID="A" name="first"/><More/></Sequence></BehaviorTree>
        <TreeNodesModel><Action ID="A"><input_port name="pace" default="slow"/></Action></TreeNodesModel></root>"#;
    let more = r#"<root BTCPP_format="4"><include path="../tree.xml"/><BehaviorTree ID="More"><B/></BehaviorTree></root>"#;
    let episode = play_with_files(LEAVES, &[("tree.xml", main), ("lib/more.xml", more)], &[]);
    assert_eq!(episode.trace(), "Near@0 A pace=slow@0 B@1 done@2");
    let recording = greenroom::Story::new(episode.story.scenario(), 1).begin_recording().unwrap();
    assert_eq!(
        greenroom::Replay::open(recording.as_bytes()).err().map(|error| error.to_string()),
        None
    );
}

#[test]
fn what_cannot_be_run_is_refused_by_name() {
    for (tree, message) in [
        ("<RoundRobin><A/></RoundRobin>", "the node \"RoundRobin\" is not supported"),
        (r#"<Decorator ID="Rate"><A/></Decorator>"#, "the node \"Rate\" is not supported"),
        (r#"<Repeat num_cycle="2"><A/></Repeat>"#, "did you mean \"num_cycles\""),
        (r#"<Script code="{code}"/>"#, "a script cannot be made while the tree runs"),
        (r#"<Precondition if="1" else="NO"><A/></Precondition>"#, "is not SUCCESS"),
        ("<Inverter><A/><B/></Inverter>", "has 2 children, and needs 1"),
        ("<Sleep/>", "Sleep needs \"msec\""),
        (r#"<SubTree ID="Mian"/>"#, "there is no tree \"Mian\""),
        ("<walk/>", "means something else to an engine"),
        (r#"<Lit me="{nobody}"/>"#, "needs a role that is a character"),
    ] {
        assert_mentions(&refusal(&file(tree, "")), &[message, "tree.xml:1:"]);
    }
    let slips =
        with_files(LEAVES, &[("tree.xml", &file("<Sequence><Sleeep/><Lonng/></Sequence>", ""))])
            .unwrap();
    assert_mentions(&slips.warnings().unwrap(), &["mean \"Sleep\"", "mean \"Long\""]);
    assert_mentions(&refusal(r#"<root BTCPP_format="3"/>"#), &["reads format 4"]);
    assert_mentions(
        &refusal(
            r#"<root><BehaviorTree ID="X"><A/></BehaviorTree><BehaviorTree ID="Y"><A/></BehaviorTree></root>"#,
        ),
        &["no one main tree"],
    );
}

fn warnings(tree: &str) -> Option<String> {
    with_files(LEAVES, &[("tree.xml", &file(tree, ""))]).unwrap().warnings()
}

#[test]
fn attributes_for_other_tools_are_taken_and_are_not_ports() {
    let tree = r#"<Sequence _collapsed="true" editor:x="3"><A _uid="1" _note="n" n="2"/><Lit _x="1"/></Sequence>"#;
    check(tree, "A n=2@0 done@1");
    assert_eq!(warnings(tree), None);
    assert_mentions(&warnings(r#"<A _skipif="1"/>"#).unwrap(), &["did you mean \"_skipIf\""]);
    assert_mentions(&warnings(r#"<A _skipIf="a and b"/>"#).unwrap(), &["thrown away"]);
}

/// `go` is 0 until a second has passed.
fn until_go(tree: &str) -> String {
    format!(
        r#"<Sequence><Script code="go := 0"/>{}</Sequence>"#,
        tree.replace("<Go/>", r#"<Sleep msec="1000" _post="go = 1"/>"#)
    )
}

#[test]
fn a_parallel_ticks_a_skipped_child_again() {
    for tag in ["Parallel", "ParallelAll"] {
        let within = |children: &str| until_go(&format!("<{tag}>{children}</{tag}>"));
        check(&within(r#"<Go/><A _skipIf="!go"/>"#), "A@1 done@2");
        check(&within(r#"<A _skipIf="!go"/><Go/><Long/>"#), "Long@0 A@1.033 done@5");
        check(&within(r#"<A _skipIf="!go"/><Go/>"#), "done@1");
        check(&within(r#"<Go/><A _while="go"/><Ping/><Long/>"#), "Ping@0 Long@0 A@1 done@5");
        check(&within(r#"<Go/><Delay delay_msec="300"><A _skipIf="!go"/></Delay>"#), "A@1 done@2");
        check(
            &format!(
                r#"<Repeat num_cycles="2">{}</Repeat>"#,
                within(r#"<Delay delay_msec="1500"><A _skipIf="1"/></Delay><Go/>"#)
            ),
            "done@3",
        );
    }
    check(
        &until_go(
            r#"<Parallel><Go/><Parallel success_count="2"><Ping/><A _skipIf="!go"/></Parallel></Parallel>"#,
        ),
        "Ping@0 A@1 done@2",
    );
    check(
        &until_go(
            r#"<Parallel><Sleep msec="2000" _post="go = 0"/><Repeat num_cycles="2"><A _skipIf="go" _post="go = 1"/></Repeat><Long _post="go = 0"/></Parallel>"#,
        ),
        "A@0 Long@0 A@2 done@5",
    );
}

#[test]
fn keep_running_outlasts_a_skipped_child_and_a_branch_cannot_go_by_one() {
    check(
        &until_go(
            r#"<Parallel><Go/><KeepRunningUntilFailure><Bad _skipIf="!go"/></KeepRunningUntilFailure></Parallel>"#,
        ),
        "Bad@1 failed@2",
    );
    for tag in ["IfThenElse", "WhileDoElse"] {
        let error = fault(&format!(r#"<{tag}><A _skipIf="1"/><A/><B/></{tag}>"#));
        assert_mentions(&error, &["its condition was skipped"]);
    }
}

#[test]
fn a_loop_goes_through_a_copy_of_a_queue_on_the_blackboard() {
    let with = |tree: &str| format!(r#"<Sequence><Script code="q := '1;2'"/>{tree}</Sequence>"#);
    check(
        &with(
            r#"<Repeat num_cycles="2"><LoopInt queue="{q}" value="{n}"><A n="{n}"/></LoopInt></Repeat>"#,
        ),
        "A n=1@0 A n=2@1.033 A n=1@2.067 A n=2@3.1 done@4.133",
    );
    check(
        &with(r#"<LoopInt queue="{q}" value="{n}"><A n="{n}" _post="q = '7;8;9'"/></LoopInt>"#),
        "A n=1@0 A n=2@1.033 done@2.067",
    );
    check(
        r#"<Parallel success_count="1"><LoopInt queue="1" if_empty="RUNNING"><A/></LoopInt><Long/></Parallel>"#,
        "A@0 Long@0 done@5",
    );
    let error = fault(r#"<LoopInt queue="{q}"><A/></LoopInt>"#);
    assert_mentions(&error, &["nothing has been written to \"q\""]);
}

#[test]
fn a_result_a_script_and_the_name_of_a_key_can_come_from_the_blackboard() {
    let with = |name: &str, tree: &str| {
        format!(r#"<Sequence><Script code="e := '{name}'"/>{tree}<B/></Sequence>"#)
    };
    for tree in [
        r#"<Precondition if="false" else="{e}"><A/></Precondition>"#,
        r#"<LoopInt queue="" if_empty="{e}"><A/></LoopInt>"#,
    ] {
        check(&with("SUCCESS", tree), "B@0 done@1");
        check(&with("FAILURE", tree), "failed@0");
        assert_mentions(&fault(&with("NO", tree)), &["\"NO\" is not SUCCESS"]);
    }
    let call = r#"<SubTree ID="Sub" test="a + b == 3.5" into="k" a="2.50" b="1.0"/>"#;
    let sub = |more: &str| {
        let body = r#"<SetBlackboard output_key="{into}" value="7"/><Precondition if="{test}"><A k="{k}"/></Precondition>"#;
        file(
            call,
            &format!(r#"<BehaviorTree ID="Sub"><Sequence>{more}{body}</Sequence></BehaviorTree>"#),
        )
    };
    check_file(&sub(""), &[], "A k=7@0 done@1");
    assert_mentions(&refusal(&sub(r#"<Script code="test = '0'"/>"#)), &["no node may write"]);
}

#[test]
fn a_subtree_that_shares_takes_its_callers_entry_before_its_models_default() {
    let rest = r#"<BehaviorTree ID="Sub"><A n="{n}"/></BehaviorTree>
        <TreeNodesModel><SubTree ID="Sub"><input_port name="n" default="9"/></SubTree></TreeNodesModel>"#;
    let main = r#"<Sequence><Script code="n := 1"/><SubTree ID="Sub" _autoremap="true"/><SubTree ID="Sub"/></Sequence>"#;
    check_file(&file(main, rest), &[], "A n=1@0 A n=9@1 done@2");
}
