//! Stories with `length="none"`.

use crate::support::*;
use greenroom::{Outputs, Scenario, Story};

fn endless(more: &str) -> String {
    format!(
        r#"<scenario format="1" length="none"><character name="ann" plan="p(me)"/><action name="hum" roles="me:character" takes="1m"/>
        <plan name="p" roles="me:character"><repeat><do action="hum(me)"/></repeat></plan>
        <ending name="never" on="failed hum"/>{more}</scenario>"#
    )
}

#[test]
fn it_is_still_going_after_a_hundred_days() {
    let mut story = Story::new(&Scenario::parse(&endless("")).unwrap(), 1);
    (0..100).for_each(|_| story.advance(86_400.0, &[], &mut Outputs::new()).unwrap());
    assert!(!story.is_over() && !reloaded(&story).is_over());
}

#[test]
fn a_test_must_say_how_long_to_play_it_and_stops_then_even_through_a_save() {
    let test = |more| {
        endless(&format!(r#"<test name="t" {more}><expect finally="times(hum) == 5"/></test>"#))
    };
    assert_mentions(&Scenario::parse(&test("")).unwrap_err().to_string(), &["no length", "for="]);
    let scenario = Scenario::parse(&test(r#"for="5m30s""#)).unwrap();
    let test = scenario.tests().next().unwrap();
    assert!(test.run(1..=2).passed());
    assert_eq!(perform(Episode::new(reloaded(&test.story(1))), &[]).unwrap().story.time(), 330.0);
}

#[cfg(feature = "cli")]
#[test]
fn a_rehearsal_must_say_so_too_and_being_stopped_is_no_fault() {
    let folder = crate::command::Folder::with(&[("scenario.xml", &endless(""))]);
    let (code, _, said) = folder.type_in("rehearse . --seeds 1..3");
    assert!(code == 2 && said.contains("--for"), "{said}");
    let (code, report, _) = folder.type_in("rehearse . --seeds 1..3 --for 10m");
    assert_eq!(code, 0, "{report}");
    assert_mentions(&report, &["10:00", "No faults"]);
}
