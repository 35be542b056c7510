//! The words of lines.

use crate::support::*;
use std::collections::BTreeSet;

fn saying(line: &str, times: usize, who: &str) -> greenroom::Scenario {
    scenario(&format!(
        r#"<prop name="old_hat"/><action name="say" roles="me:character" takes="100ms"><line>{line}</line></action>
        <character name="aunt_may" {who} plan="p(me)"/><plan name="p" roles="me:character"><repeat times="{times}"><do action="say(me)"/></repeat></plan>"#
    ))
}

fn once(line: &str, who: &str) -> String {
    play_seed(&saying(line, 1, who), 1, &[]).lines().concat()
}

#[test]
fn labels_pronouns_and_verbs_agree_and_open_sentences_with_a_capital() {
    let line = "[old_hat] is [me:theirs]. [me:they] [me:tells|tell] [me:themself] that [me:their] [ME] suits [me:them].";
    assert_eq!(
        once(line, r#"pronouns="she""#),
        "The old hat is hers. She tells herself that her Aunt May suits her."
    );
    assert_eq!(
        once(line, ""),
        "The old hat is theirs. They tell themself that their Aunt May suits them."
    );
    assert_eq!(
        once(line, r#"pronouns="xe/xem/xyr/xyrs/xemself" label="Q""#),
        "The old hat is xyrs. Xe tells xemself that xyr Q suits xem."
    );
}

#[test]
fn a_line_may_be_laid_out_freely_and_can_hold_its_own_signs() {
    assert_eq!(
        once("\n  a \\[b\\]\n   \\{c\\|d\\} | &lt;e&gt; {|}\n f\n", ""),
        "a [b] {c|d} | <e> f"
    );
}

#[test]
fn a_choice_uses_every_option_before_any_comes_again_and_never_one_twice_running() {
    let scenario = saying("{a|b|c|{d|e}}", 40, "");
    for seed in 0..30 {
        let said = play_seed(&scenario, seed, &[]).lines().concat();
        assert_eq!(said.matches('d').count(), 5, "{said}");
        let said: Vec<char> = said.replace('e', "d").chars().collect();
        assert!(
            said.chunks(4).all(|round| BTreeSet::from_iter(round).len() == 4)
                && said.windows(2).all(|pair| pair[0] != pair[1]),
            "{said:?}"
        );
    }
}

#[test]
fn two_three_way_choices_in_one_line_give_all_nine_pairs() {
    let episode = play_seed(&saying("{a|b|c}{1|2|3}", 90, ""), 1, &[]);
    assert_eq!(BTreeSet::from_iter(episode.lines()).len(), 9);
    let first = saying("{a|b|c}{1|2|3}", 1, "");
    assert_eq!(
        BTreeSet::from_iter((0..90).map(|seed| play_seed(&first, seed, &[]).lines().concat()))
            .len(),
        9
    );
}

#[test]
fn editing_a_line_changes_neither_the_plot_nor_another_lines_id() {
    let [original, edited] = [
        DINNER.to_string(),
        DINNER.replace("[me] hums to [me:themself].", "{La|Dum|Tum} {dee|da}."),
    ]
    .map(|xml| greenroom::Scenario::parse(&xml).unwrap());
    for seed in 0..20 {
        let [a, b] = [&original, &edited].map(|scenario| {
            let entries = play_seed(scenario, seed, &[attempt(0.0, "take(player, diary)")]).entries;
            entries
                .into_iter()
                .filter(|entry| !entry["line"].as_str().is_some_and(|id| id.starts_with("hum.")))
                .collect::<Vec<_>>()
        });
        assert_eq!(a, b);
    }
}
