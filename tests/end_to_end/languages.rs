//! Numbers, capitals, articles, direction and rich text, in English and in other languages.

use crate::support::*;
use greenroom::{Outputs, Scenario, Screenplay, Story, Style};
use greenroom_strings as strings;

const CAST: &str = r#"<character name="ann" label="Anne" pronouns="she" plan="p(me)"/>
    <character name="berg" label="van der Berg"/> <character name="bot" label="C++"/> <character name="noor" label="نور"/>
    <prop name="lamp" in="ann"/> <prop name="pad" label="iPad" in="ann"/> <prop name="owl" label="owl" in="ann"/>
    <plan name="p" roles="me:character"><do action="speak(me)"/></plan>"#;

fn in_language(language: &str, body: &str) -> Scenario {
    Scenario::parse(&format!(r#"<scenario format="1" language="{language}">{body}</scenario>"#))
        .unwrap()
}

fn saying(language: &str, more: &str, line: &str) -> Scenario {
    let action = format!(
        r#"<action name="speak" roles="me:character"><line id="x" by="me"><![CDATA[{line}]]></line></action>"#
    );
    in_language(language, &format!("{CAST}{more}{action}"))
}

fn said(scenario: &Scenario) -> String {
    play_seed(scenario, 1, &[]).lines().concat()
}

#[track_caller]
fn assert_says(language: &str, more: &str, cases: &[(&str, &str)]) {
    let told = Vec::from_iter(cases.iter().map(|(line, _)| said(&saying(language, more, line))));
    assert_eq!(told, Vec::from_iter(cases.iter().map(|(_, right)| *right)));
}

/// For each label, what `line` comes to with that in place of `[x]`.
fn with_labels(language: &str, rules: &str, line: &str, labels: &[&str]) -> String {
    let told = labels.iter().map(|label| {
        let more = format!(
            r#"<phrase id="grammar.join">{rules}</phrase><prop name="x" label="{label}" in="ann"/>"#
        );
        said(&saying(language, &more, line))
    });
    Vec::from_iter(told).join(", ")
}

fn screenplay(scenario: &Scenario, style: Style) -> String {
    let (mut story, mut out, mut text) = (Story::new(scenario, 1), Outputs::new(), String::new());
    let mut screenplay = Screenplay::new(&story, style);
    while !story.is_over() {
        story.advance(60.0, &[], &mut out).unwrap();
        text += &screenplay.add(&story, &out);
    }
    text
}

#[test]
fn a_number_takes_the_class_of_what_is_shown() {
    for (language, number, class) in [
        ("lt", "22", "few"),
        ("lt", "111", "other"),
        ("lt", "1.5", "many"),
        ("ru", "20.999", "one"),
        ("en", "1.004", "one"),
        ("en", "-1", "one"),
        ("pt-BR", "0", "one"),
        ("pt_PT", "0", "other"),
        ("sr-Latn", "2", "few"),
        ("iw", "2", "two"),
        ("se", "2", "two"),
        ("gv", "40", "few"),
    ] {
        let line = format!("[#{number}: zero=zero|one=one|two=two|few=few|many=many|other=other]");
        assert_eq!(said(&saying(language, "", &line)), class, "{number} in {language}");
    }
}

#[test]
fn digits_are_grouped_as_the_language_does_it_or_the_writer_asks() {
    let line = "[#1.5] [#1984] [#1234567, grouped] [#1984, ungrouped: one=#|other=AD #]";
    assert_says("en-GB", "", &[(line, "1.5 1984 1,234,567 AD 1984")]);
    assert_says("de", "", &[(line, "1,5 1.984 1.234.567 AD 1984")]);
    assert_says("ar-EG", "", &[("[#12.5]", "١٢٫٥")]);
    assert_says("ar-EG-u-nu-latn", "", &[("[#12.5]", "12.5")]);
}

#[test]
fn a_plural_is_warned_of_where_it_does_not_fit_its_language() {
    let warnings =
        |language, more, line| saying(language, more, line).warnings().unwrap_or_default();
    let translation = r#"<phrase id="x" language="ru">[#2: one=a|many=b|other=c]</phrase>"#;
    assert_mentions(
        &warnings("en", translation, "[#2: one=a|other=b]"),
        &["\"few\", which its language needs for 2", "language=\"ru\""],
    );
    assert_mentions(
        &warnings("cs", "", "[#now: one=a|few=b|other=c]"),
        &["\"many\", which its language needs for 1,5"],
    );
    assert_mentions(&warnings("en", "", "[#2: zero=a|one=a|other=b]"), &["no number is \"zero\""]);
    assert_eq!(warnings("fr", "", "[#now: one=a|other=b]"), "");
    assert_eq!(warnings("ar", r#"<include library="narrative"/>"#, "[#2]"), "");
}

#[test]
fn text_that_is_not_translated_keeps_the_rules_of_its_own_language() {
    let more =
        r#"<prop name="ink" label="ink" in="ann"/><phrase id="owl" language="tr">iğne</phrase>"#;
    let turkish = saying("en", more, "[ink]. [owl]. [#1984.5]").in_language("tr").unwrap();
    assert_eq!(said(&turkish), "Ink. İğne. 1984.5");
    // Japanese has no singular, but Greenroom's own sentences are in English.
    let japanese = saying("ja", "", "Hm.");
    let alone = in_language(
        "ja",
        r#"<place name="a"/><character name="ann" in="a" plan="p(me)"/><character name="bo" in="a" plan="p(me)"/>
        <place name="b"/><way between="a b"/><action name="hum" roles="me:character" at="b"><line>Hm.</line></action>
        <plan name="p" roles="me:character"><do action="hum(me)" when="me == ann"/></plan>"#,
    );
    assert_mentions(&screenplay(&alone, Style::Plain), &["Ann comes in"]);
    assert_mentions(
        &strings::coverage(japanese.as_ref())[0].to_string(),
        &["ja: ", "0 of the scenario's"],
    );
}

#[test]
fn a_name_has_a_capital_where_a_sentence_opens_and_nowhere_else() {
    assert_says(
        "en",
        r#"<phrase id="grammar.abbreviations">Cdre.</phrase>"#,
        &[
            (
                r#""Out!" [me:they] says. "Why?" [me:they] asks."#,
                r#""Out!" she says. "Why?" she asks."#,
            ),
            (r#""Out." [me:they] goes. "Oh!" "[lamp]!""#, r#""Out." She goes. "Oh!" "The lamp!""#),
            ("« Out ! » [me:they] says. Oh ! « [lamp] »", "« Out ! » she says. Oh ! « The lamp »"),
            ("„Out!“ [me:they] says.", "„Out!“ she says."),
            ("— Out! — [me:they] says.", "— Out! — she says."),
            ("<i>[lamp] flickers.</i> [lamp] dies.", "<i>The lamp flickers.</i> The lamp dies."),
            (
                r"\[b\][lamp]\[/b\] <link=[lamp]>it</link>",
                "[b]The lamp[/b] <link=the lamp>it</link>",
            ),
            (
                "— [lamp] is out. ¿[lamp]? Well, ¿[lamp]?",
                "— The lamp is out. ¿The lamp? Well, ¿the lamp?",
            ),
            (
                "Ask Dr. [berg], Cdre. [berg] or J. [berg], e.g. [lamp].",
                "Ask Dr. van der Berg, Cdre. van der Berg or J. van der Berg, e.g. the lamp.",
            ),
            ("[berg] has plan B. [lamp] has none.", "Van der Berg has plan B. The lamp has none."),
            (
                "[pad] beeps... [lamp] — [lamp] — (dies.) [lamp].",
                "iPad beeps... the lamp — the lamp — (dies.) The lamp.",
            ),
            ("“Hi”. [lamp].", "“Hi”. The lamp."),
            ("[~lamp]: [^lamp]", "the lamp: The lamp"),
        ],
    );
    assert_eq!(
        with_labels("nl", "english", "[x]", &["ijs", "l'Arche", "3rd"]),
        "IJs, L'Arche, 3rd"
    );
}

#[test]
fn the_screenplay_has_the_capitals_of_each_language() {
    let scenario = in_language(
        "tr",
        r#"<place name="cellar" label="iç kiler"/><character name="idil" in="cellar" plan="p(me)"/>
        <action name="a" roles="me:character"><line by="me">Eyvah.</line></action><plan name="p" roles="me:character"><do action="a(me)"/></plan>
        <phrase id="prose.title">iki</phrase><phrase id="prose.interior">İÇ.</phrase><phrase id="cellar" language="el">η αυλή</phrase>"#,
    );
    assert_mentions(&screenplay(&scenario, Style::Plain), &["İKİ", "İÇ. İÇ KİLER", "İDİL"]);
    assert_mentions(&screenplay(&scenario, Style::Fountain), &["\n.İÇ. İÇ KİLER"]);
    assert_mentions(
        &screenplay(&scenario.in_language("el").unwrap(), Style::Plain),
        &["İKİ", "Η ΑΥΛΗ", "İDİL"],
    );
}

#[test]
fn english_articles_fit_what_follows_if_the_writer_asks() {
    assert_says("en", "", &[("A [owl].", "A owl.")]);
    assert_eq!(
        with_labels(
            "en",
            "english; a + yttri* = an *",
            "a [x]",
            &[
                "owl",
                "cat",
                "hour",
                "unicorn",
                "uninvited guest",
                "European",
                "Élan",
                "yttrium bar"
            ]
        ),
        "an owl, a cat, an hour, a unicorn, an uninvited guest, a European, an Élan, an yttrium bar"
    );
    assert_says(
        "en",
        r#"<phrase id="grammar.join">english</phrase><prop name="block" label="block a" in="ann"/>"#,
        &[
            (
                "A [owl], a {egg|egg}, an {pear|pear} and {a|a} {|} eel",
                "An owl, an egg, a pear and an eel",
            ),
            (
                r#"a <b>[owl]</b>, a \[i\]"[owl]"\[/i\], a [#8] and a [#9]"#,
                r#"an <b>owl</b>, an [i]"owl"[/i], an 8 and a 9"#,
            ),
            (
                "a owl, plan A {is|is}, [block] is, a [~owl], {a|a}nd",
                "a owl, plan A is, block a is, a owl, and",
            ),
        ],
    );
}

#[test]
fn french_words_elide_and_contract() {
    let labels = [
        "Anne",
        "Marc",
        "le verrou",
        "les clés",
        "la clé",
        "l'eau",
        "Hélène",
        "héros",
        "Le Corbusier",
    ];
    assert_eq!(
        with_labels("fr", "french", "de [x]", &labels),
        "d'Anne, de Marc, du verrou, des clés, de la clé, de l'eau, d'Hélène, de héros, de Le Corbusier"
    );
    assert_eq!(
        with_labels("fr", "french", "À <b>[x]</b>", &["le pont", "Anne"]),
        "Au <b>pont</b>, À <b>Anne</b>"
    );
    assert_eq!(
        with_labels("fr", "french", "de {le|le} [x]", &["homme", "chat"]),
        "de l'homme, du chat"
    );
    let pronoun = r#"<phrase id="grammar.join">french</phrase><phrase id="pronoun.she" form="them">le</phrase>"#;
    assert_says(
        "fr",
        pronoun,
        &[("de [me:them] voir, de [me:them] aider", "de le voir, de l'aider")],
    );
}

#[test]
fn a_translator_declares_joins_of_their_own_in_the_table() {
    let table =
        "id,translation\nx,[owl]는 [lamp]는\nowl,부엉이\nlamp,등\ngrammar.join,*ᆼ *ᆫ + 는 = *은\n";
    let body = format!(
        r#"{CAST}<strings file="ko.csv" language="ko"/><action name="speak" roles="me:character"><line id="x">x</line></action>"#
    );
    let korean = with_files(&body, &[("ko.csv", table)]).unwrap().in_language("ko").unwrap();
    assert_eq!(said(&korean), "부엉이는 등은");
    assert_mentions(&strings::table(korean.as_ref()).csv, &["*ᆼ *ᆫ + 는 = *은"]);
    assert_eq!(
        with_labels("it", "di + l' = dell'; di + il = del", "di [x]", &["l’uomo", "il re"]),
        "dell'uomo, del re"
    );
    for (rule, why) in [
        ("englsh", "needs a +"),
        ("a + e*x = an *", "\"e*x\" matches no word"),
        ("a + = an", "needs words"),
    ] {
        assert_mentions(&refusal(&format!(r#"<phrase id="grammar.join">{rule}</phrase>"#)), &[why]);
    }
}

#[test]
fn a_name_in_a_line_of_the_other_direction_is_isolated() {
    assert_says(
        "ar",
        "",
        &[
            ("مرحبا [bot] و[noor]!", "مرحبا \u{2068}C++\u{2069} ونور!"),
            ("[bot]!", "\u{2068}C++\u{2069}!"),
            ("Hello [bot]!", "Hello C++!"),
        ],
    );
    assert_says("en", "", &[("[noor], 3 and [bot]", "\u{2068}نور\u{2069}, 3 and C++")]);
}

#[test]
fn tags_pass_through_a_plural_and_stay_out_of_the_voice_list() {
    let line = r"<color=#f00>Oh</color> \[sighs\] [#2: one=#|other=\[color=#f00\]#\[/color\] owls]";
    let scenario = saying("en", "", line);
    assert_eq!(said(&scenario), "<color=#f00>Oh</color> [sighs] [color=#f00]2[/color] owls");
    assert_mentions(&strings::voice(scenario.as_ref()).unwrap(), &["\"Oh [sighs] # owls\""]);
    let bare = r#"<action name="a" roles="me:character"><line>[b]No[/b]</line></action>"#;
    assert_mentions(&refusal(bare), &[r"for rich text, write \[b\] and \[/b\]"]);
}

#[test]
fn the_manual_shows_what_its_example_says() {
    let page = include_str!("../../docs/languages.md");
    let own =
        Scenario::from_files("scenario.xml", |path| crate::docs::page_file(page, path)).unwrap();
    let told = [own.clone(), own.in_language("fr").unwrap()]
        .map(|it| play_seed(&it, 1, &[attempt(0.0, "report(anne, owl)")]).lines().concat() + "\n");
    assert_eq!(
        told.concat().replace('\u{202f}', " "),
        crate::docs::blocks(page, "text").next().unwrap()
    );
    assert_eq!(with_labels("tr", "*e *i + 'a = *'ye", "[x]'a", &["Ayşe", "Can"]), "Ayşe'ye, Can'a");
    assert_eq!(
        with_labels("fr", "french; * + Hugo = * *", "de [x]", &["Hugo", "Henri"]),
        "de Hugo, d'Henri"
    );
}

#[test]
fn what_the_game_spawns_has_the_translated_label_of_what_it_is_like() {
    let body = r#"<place name="inn"/><character name="guest" in="inn"/><prop name="mug" count="2" in="inn"/><player may="note"/>
        <action name="note" roles="me:character it:thing"><line>[it]</line></action>
        <phrase id="guest" language="de">der Gast</phrase><phrase id="mug" language="de">Krug</phrase>"#;
    let spawn = |name, like| (0.0, greenroom::Input::spawn(name, like, "inn"));
    let mut inputs = vec![spawn("tom", "guest"), spawn("extra", "mug_2")];
    inputs.extend(
        ["tom", "extra", "mug_1", "inn"].map(|it| attempt(1.0, &format!("note(player, {it})"))),
    );
    let german = scenario(body).in_language("de").unwrap();
    let mut lines =
        Vec::from_iter(play_seed(&german, 1, &inputs).lines().into_iter().map(String::from));
    lines.sort();
    assert_eq!(lines, ["Der Gast", "Krug 1", "Krug 2", "The inn"]);
}

#[test]
fn any_mix_of_signs_keeps_its_tags_and_without_joins_its_words() {
    const PARTS: [(&str, &str); 24] = [
        ("[lamp]", "the lamp"),
        ("[owl]", "owl"),
        ("[noor]", "نور"),
        ("[me:they]", "she"),
        ("{le|le}", "le"),
        ("{|}", ""),
        ("[#8]", "8"),
        ("<b>", "<b>"),
        ("</b>", "</b>"),
        ("a", "a"),
        ("de", "de"),
        ("À", "à"),
        ("Dr", "dr"),
        (".", "."),
        ("!", "!"),
        ("。", "。"),
        ("”", "”"),
        ("«", "«"),
        ("’", "’"),
        ("—", "—"),
        ("\u{a0}", ""),
        (" ", ""),
        (" ", ""),
        (" ", ""),
    ];
    let joins =
        r#"<phrase id="grammar.join">english; french; *l + * = *-t-*; * + she = *x</phrase>"#;
    let bare =
        |text: &str| text.to_lowercase().replace([' ', '\u{a0}', '\u{2068}', '\u{2069}'], "");
    on_seeds(40, |random| {
        let (line, words): (String, String) = (0..14).map(|_| random.pick(&PARTS)).unzip();
        assert_eq!(bare(&said(&saying("en", "", &line))), bare(&words), "{line}");
        let joined = said(&saying("en", joins, &line));
        assert_eq!(joined.matches("b>").count(), line.matches("b>").count(), "{line}");
    });
}
