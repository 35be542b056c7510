//! Every value that `why` shows is the one that the choice went by.

use crate::{command::Folder, support::*};

#[track_caller]
fn why(body: &str, question: &str) -> String {
    let (code, text, errors) =
        Folder::with(&[("scenario.xml", &wrap(body))]).type_in(&format!("why . {question}"));
    assert_eq!((code, errors.as_str()), (0, ""));
    text
}

const WORLD: &str = r#"<clock starts="08:00"/><trait name="bold"/><property name="coins" type="number"/>
    <character name="bo" set="coins = 7"/><given effect="believes(ann, bo.coins) = 2; ann.bold = 0.25; ann.coins = 3"/>
    <action name="a" roles="me:character" takes="9s"/><action name="b" roles="me:character" takes="9s"/>
    <action name="earn" roles="me:character" takes="1s" effect="me.coins += 10"/>"#;

/// A term of a cost: its text, the start of the line that gives its value, and the least and the most that it can be.
fn term(random: &mut Random, coins: f64) -> (String, String, [f64; 2]) {
    let n = 2.0 + random.below(7) as f64;
    let told = |text: String, bounds| (text.clone(), format!("{text} is "), bounds);
    match random.below(6) {
        0 => told(format!("random({n}, {})", n + 1.5), [n, n + 1.5]),
        1 => told(format!("{n} * random(1, 2)"), [n, 2.0 * n]),
        2 => told(format!("{n} * me.bold"), [n * 0.25; 2]),
        3 => told(format!("{n} * bo.coins"), [n * 2.0; 2]),
        4 => told(format!("max({n}, me.coins)"), [n.max(coins); 2]),
        _ => told(format!("{n} * (if chance(0.5) then 1 else 2)"), [n, 2.0 * n]),
    }
}

/// The number after the first `start` in a text, and what follows that.
#[track_caller]
fn number_after<'a>(text: &'a str, start: &str) -> (f64, &'a str) {
    let (_, rest) =
        text.split_once(start).unwrap_or_else(|| panic!("{start:?} is not in:\n{text}"));
    (rest.split_whitespace().next().unwrap().parse().unwrap(), rest)
}

#[test]
fn the_terms_of_any_cost_are_possible_and_add_up_to_what_decided_the_choice() {
    on_seeds(45, |random| {
        let sort = random.below(3);
        let costs = [(); 2].map(|()| {
            Vec::from_iter(
                (0..2 + random.below(2)).map(|_| term(random, if sort == 2 { 13.0 } else { 3.0 })),
            )
        });
        let [a, b] = costs
            .each_ref()
            .map(|it| Vec::from_iter(it.iter().map(|it| it.0.as_str())).join(" + "));
        let any =
            format!(r#"<any><do action="a(me)" cost="{a}"/><do action="b(me)" cost="{b}"/></any>"#);
        let (search, nodes) = match sort {
            0 => ("realtime", any),
            1 => ("realtime", r#"<do action="ask(me)"/>"#.into()),
            _ => ("full", format!(r#"<do action="earn(me)"/>{any}"#)),
        };
        // The first choice has the same answers, and is never come to.
        let asking = format!(
            r#"<action name="ask" roles="me:character" behavior="ask"/><behavior name="ask" roles="me:character"><fallback>
            <sequence><check when="false"/><choice><option name="a" cost="77"/><option name="b" cost="88"/></choice></sequence>
            <choice><option name="a" cost="{a}"/><option name="b" cost="{b}"/></choice></fallback></behavior>"#
        );
        let body = format!(
            r#"{}{}<character name="ann" plan="p(me)"/><plan name="p" roles="me:character" search="{search}">{nodes}</plan>"#,
            if sort == 1 { WORLD.replace(r#" takes="9s""#, "") } else { WORLD.into() },
            if sort == 1 { &asking } else { "" }
        );
        let seed = 1 + random.below(1000) as u64;
        let text = why(&body, &format!("ann --at 2s --seed {seed}"));
        let _evidence = Evidence(&text);
        let totals = [("a(ann)", &costs[0]), ("b(ann)", &costs[1])].map(|(act, terms)| {
            let (total, mut rest) =
                number_after(text.split_once(&format!("  {act}")).unwrap().1, ", at ");
            if rest.lines().next().unwrap().contains("or more")
                && !rest.lines().nth(1).is_some_and(|it| it.contains("own cost"))
            {
                return f64::INFINITY;
            }
            let mut sum = 0.0;
            // What is worked out comes before what is read.
            let (rolled, worked_out): (Vec<_>, Vec<_>) =
                terms.iter().partition(|it| it.0.starts_with("random"));
            for (_, start, [least, most]) in worked_out.into_iter().chain(rolled) {
                let value;
                (value, rest) = number_after(rest, &format!("  {start}"));
                assert!((least - 1e-3..=most + 1e-3).contains(&value), "{start}{value}");
                sum += value;
            }
            assert_near(sum, total, 3e-3);
            total
        });
        let story = play_seed(&scenario(&body), seed, &[]).story();
        assert!(
            totals[usize::from(story.contains("b(ann)"))] <= totals[0].min(totals[1]),
            "{story}"
        );
    });
}

#[test]
fn hours_are_told_as_a_time_and_a_constant_needs_no_gloss() {
    let body = format!(
        r#"{WORLD}<character name="ann" plan="p(me)"/>
        <plan name="p" roles="me:character"><any><do action="a(me)" hours="13:00..19:30"/><do action="b(me)" cost="2m + me.bold"/></any></plan>
        <event name="e" planned="false" trigger="true"><choice who="bo"><option name="yes" cost="10"/><option name="no" cost="2"/></choice></event>"#
    );
    let (ann, bo) = (why(&body, "ann --at 1s"), why(&body, "bo --at 1s"));
    assert_mentions(&ann, &["it is 08:00\n", "at 120.25"]);
    assert!(!ann.contains("28800") && !ann.contains("2m is"), "{ann}");
    assert!(bo.ends_with("  yes(bo) is passed over, at 10\n  no(bo) is given, at 2\n"), "{bo}");
}

#[test]
fn only_what_was_read_is_shown_and_a_full_search_shows_what_it_projected() {
    let plan = |search: &str, nodes: &str| {
        format!(
            r#"{WORLD}<character name="ann" plan="p(me)"/><plan name="p" roles="me:character" search="{search}">{nodes}</plan>"#
        )
    };
    let text = why(
        &plan(
            "realtime",
            r#"<any><do action="a(me)" cost="if me.bold under 1 then 0.0002 * me.bold else bo.coins"/><do action="b(me)" cost="1"/></any>"#,
        ),
        "ann --at 0s",
    );
    assert!(text.contains("is chosen, at 0.00005\n") && !text.contains("bo.coins is"), "{text}");

    let nodes = r#"<do action="earn(me)"/><any><do action="a(me)" when="me.coins under 5"/><do action="b(me)" cost="me.coins"/></any>"#;
    assert_mentions(
        &why(&plan("full", nodes), "ann --at 0s"),
        &["\"me.coins under 5\" is false", "by then ann.coins would be 13"],
    );
    assert_mentions(
        &why(&plan("full", nodes), "ann --at 2s"),
        &["as weighed at 0:00", "is chosen, at 13", "leads to no solution"],
    );
}
