//! A choice that stops at the first alternative whose cost could not win chooses as one that weighs them all.

use crate::support::*;

/// A random node. Each `any` has `DONE` for an attribute.
fn node(random: &mut Random, depth: usize, attributes: &str) -> String {
    if depth == 0 || random.one_in(5) {
        return match random.pick(&["a", "b", "c", "a", "b", "c", "fussy", "risky", ""]) {
            "" => format!(r#"<wait for="1s" {attributes}/>"#),
            action => format!(r#"<do action="{action}(me)" {attributes}/>"#),
        };
    } else if random.one_in(3) {
        let steps = [(); 2].map(|()| node(random, depth - 1, "")).concat();
        return format!("<all {attributes}>{steps}</all>");
    }
    let alternative = |_| {
        let (least, flag) = (random.below(4), random.pick(&["me.a", "me.b", "not me.c"]));
        let more = random.pick(&["(if me.a then 2 else 0)", "random(0, 2)", "me.n", "3 * me.bold"]);
        let when = if random.one_in(2) { format!(r#"when="{flag}""#) } else { String::new() };
        node(random, depth - 1, &format!(r#"cost="{least} + {more}" {when}"#))
    };
    format!("<any DONE {attributes}>{}</any>", (0..3).map(alternative).collect::<String>())
}

#[test]
fn passing_over_alternatives_that_cannot_be_cheapest_changes_no_story() {
    let (mut stuck, mut acts) = (0, 0);
    on_seeds(60, |random| {
        let body = format!(
            r#"<property name="a"/><property name="b"/><property name="c"/><property name="n" type="number"/><trait name="bold"/>
            <action name="a" roles="me:character" takes="1s" effect="me.a = not me.a; me.n += 1"/>
            <action name="b" roles="me:character" takes="1s" effect="me.b = not me.b; me.n += -1"/>
            <action name="c" roles="me:character" takes="1s" effect="me.c = not me.c; me.bold = random(0, 1)"/>
            <action name="fussy" roles="me:character" takes="1s" when="me.b"/><action name="risky" roles="me:character" takes="1s" succeeds="me.a"/>
            <character name="ann" plan="p(me)"/><plan name="p" roles="me:character"><repeat retry="3s">{}</repeat></plan>"#,
            node(random, 3, "")
        );
        let _evidence = Evidence(&body);
        // A node that has a `done` could end at any time, so all that is under it is weighed.
        let [ranked, weighed] = ["", r#"done="me.n over 999""#]
            .map(|done| play_seed(&scenario(&body.replace("DONE", done)), 1, &[]));
        assert_eq!(ranked.entries, weighed.entries);
        (stuck, acts) = (stuck + ranked.of_type("stuck").count(), acts + ranked.acts().count());
    });
    assert!(stuck > 5 && acts > 1_000, "{stuck}, {acts}");
}
