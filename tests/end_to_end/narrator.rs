//! The five narrative effects.

use crate::support::*;
use greenroom::{Outputs, Scenario, Story};

/// Three who each could want three things, by fair means or foul. Only Cy has no scruples.
fn allotments(weights: &str) -> Scenario {
    let body = format!(
        r#"<include library="narrative" without="frame deny"/> <social pace="1s" least="0.3" memory="5s" chance="0.6" {weights}/>
        <kind name="crop" is="prop"/> <prop name="crop" kind="crop" count="3"/> <relation name="has" of="character crop"/>
        <character name="ann" set="honesty = 0.9"/> <character name="bo" set="honesty = 0.6"/> <character name="cy" set="honesty = 0"/>
        <goal name="harvest" roles="me:character it:crop" done="has(me, it)"><task action="grow(me, it)"/><task action="filch(me, it)"/></goal>
        <action name="grow" roles="me:character it:crop" takes="1s" effect="has(me, it) = true"/>
        <action name="filch" roles="me:character it:crop" takes="1s" values="honesty:-1" effect="has(me, it) = true"/>
        <given effect="for every c in character: for every it in crop: knows(c, might(harvest(c, it))) = true"/>"#
    );
    Scenario::parse(&wrap(&body).replace("length=\"1m\"", "length=\"25s\"")).unwrap()
}

/// Means over 1,000 stories, each read from the journal alone.
#[derive(Debug, Default)]
struct Measures {
    /// Thefts by those who hold honesty dear.
    lapses: f64,
    goals_reached: f64,
    /// Acts that are about the same crop and person as the act before.
    follow_ups: f64,
    /// Seconds for which goals are open, summed over the goals.
    open_seconds: f64,
    /// Times that someone with scruples steals, is urged to, or is warned off honest work.
    dilemmas: f64,
}

fn measure(weights: &str) -> Measures {
    let (scenario, mut out, mut sum) = (allotments(weights), Outputs::new(), Measures::default());
    for seed in 1..=1000 {
        let (mut story, mut last) = (Story::new(&scenario, seed), String::new());
        story.advance(60.0, &[], &mut out).unwrap();
        for entry in out.entries(&story).filter(|entry| matches!(entry.kind(), "done" | "achieved"))
        {
            let count = |it: bool| f64::from(u8::from(it)) / 1000.0;
            let act = entry.act().unwrap_or("");
            let about = act.rsplit('(').next().unwrap().trim_end_matches(')');
            let has_scruples = !about.starts_with("cy");
            sum.lapses += count(act.starts_with("filch") && has_scruples);
            sum.goals_reached += count(entry.kind() == "achieved");
            let opened = count(act.starts_with("decide")) - count(entry.kind() == "achieved");
            sum.open_seconds += opened * (25.0 - entry.time());
            let is_tempting = [("encourage", "filch"), ("dissuade", "grow")]
                .iter()
                .any(|(rule, task)| act.starts_with(rule) && act.contains(task));
            sum.dilemmas += count((is_tempting || act.starts_with("filch")) && has_scruples);
            sum.follow_ups +=
                count(!act.is_empty() && std::mem::replace(&mut last, about.into()) == about);
        }
    }
    sum
}

#[test]
fn turning_off_each_effect_changes_a_thousand_stories_as_it_should() {
    let effects = ["ethics", "motivation", "relevance", "load", "conflict"];
    let without = |off: &str, threads: u8| {
        let weights = effects.map(|name| format!(r#"{name}="{}""#, u8::from(name != off)));
        measure(&format!(r#"threads="{threads}" {}"#, weights.join(" ")))
    };
    let [all, ethics, motivation, relevance, conflict] =
        ["", "ethics", "motivation", "relevance", "conflict"].map(|off| without(off, 3));
    // Load holds a story back only where fewer threads are wanted than the cast would open.
    let [spare, load] = ["", "load"].map(|off| without(off, 1));
    let report =
        format!("{:#?}", [&all, &ethics, &motivation, &relevance, &conflict, &spare, &load]);
    assert!(ethics.lapses > 1.3 * all.lapses, "{report}");
    assert!(motivation.goals_reached < 0.9 * all.goals_reached, "{report}");
    assert!(relevance.follow_ups < 0.8 * all.follow_ups, "{report}");
    assert!(load.open_seconds > 1.15 * spare.open_seconds, "{report}");
    assert!(conflict.dilemmas < 0.7 * all.dilemmas, "{report}");
}

#[test]
fn the_effects_are_those_of_the_manuals_formulas() {
    let mut episode = Episode::new(Story::new(
        &scenario(
            r#"<include library="narrative"/> <social least="99" threads="4" memory="10s" ethics="2"/> <property name="fed"/>
        <character name="ann" set="honesty = 0.5"/> <character name="bo" set="honesty = 0.25"/>
        <goal name="eat" roles="me:character" done="me.fed" importance="0.7"><task action="cook(me)"/><task action="filch(me)"/></goal>
        <action name="cook" roles="me:character"/> <action name="filch" roles="me:character" values="honesty:-0.8"/>
        <given effect="knows(ann, wants(eat(ann))) = true; tells(ann, bo, wants(eat(ann))); knows(bo, might(eat(bo))) = true"/>"#,
        ),
        1,
    ));
    episode.advance(30.0).unwrap();
    let stale = 10.0 / (10.0 + 30.0);
    for (who, act, effects, appeal) in [
        ("ann", "filch(ann)", [-0.4, 0.7, 0.6 * stale, 0.0, 0.4], 0.3),
        ("bo", "dissuade(bo, ann, cook(ann))", [0.0, 0.0, 0.6 * stale, 0.0, 0.4], -0.5),
        ("bo", "encourage(bo, ann, eat(ann))", [0.0, 0.0, stale, 0.0, 0.0], -0.3),
        // Half the story is gone, so two threads are wanted, and one is open.
        ("bo", "decide(bo, eat(bo))", [0.0, 0.8 * 0.7, 0.6 * stale, 0.25, 0.0], 0.3),
    ] {
        let rating = ratings(&mut episode.story, who).into_iter().find(|it| it.act == act).unwrap();
        rating
            .effects
            .iter()
            .zip(effects)
            .for_each(|(found, expected)| assert_near(*found, expected, 1e-9));
        let weighed =
            effects.iter().zip([2.0, 1.0, 1.0, 1.0, 0.5]).map(|(effect, weight)| effect * weight);
        assert_near(rating.score, appeal + weighed.sum::<f64>(), 1e-9);
    }
}
