//! Writes a valid scenario at random: a set, actions, plans, reactions, events, talk, scenes and a player.

use crate::support::{Random, Timed, attempt, set};

pub const CAST: &[&str] = &["ann", "bo", "cy", "di"];
const PLACES: &[&str] = &["hall", "den", "yard"];
const PROPS: &[&str] = &["cup", "key"];

/// Each `$name` in a text is replaced by one of that name's texts, until none is left. The first of each leads to no more of itself.
const GRAMMAR: &[(&str, &[&str])] = &[
    ("who", CAST),
    ("place", PLACES),
    ("prop", PROPS),
    ("n", &["0", "1", "2"]),
    ("time", &["1s", "400ms", "2s..4s", "3s"]),
    ("flag", &["me.fed", "me.warm", "$who.fed", "world.dark", "gate.closed"]),
    (
        "sure",
        &[
            "$flag",
            "not $flag",
            "me.coins under $n",
            "$prop.holder == me",
            "$prop.holder == none",
            "me.place != $place",
            "reaches(me, $who)",
        ],
    ),
    (
        "test",
        &[
            "$sure",
            "$sure",
            "$sure",
            "true",
            "me.cross under 0.4",
            "now over 1$n",
            "sees(me, $who)",
            "distance(me, $who) under 3",
            "times(solo$n) under 2",
            "not doing(solo$n($who))",
            "since(duet$n) over 3",
            "some(c in character: c.fed and c != me)",
            "believes($who, $flag)",
            "($test or $test)",
            "$test and $test",
        ],
    ),
    ("change", &["$flag = true", "$flag = false", "me.coins = $n", "$flag = true; $flag = false"]),
    (
        "effect",
        &[
            "$change",
            "$change",
            "me.cross = 1",
            "me.coins += 1",
            "$prop.holder = me",
            "$flag = chance(0.5)",
            "$who.place = $place",
            "tells(me, $who, world.dark)",
            "believes($who, $prop.place) = $place",
            "if $test then ($effect)",
            "$effect; $effect",
        ],
    ),
    ("when", &["", "", r#"when="$test""#]),
    ("succeeds", &["", "", r#"succeeds="$test""#, r#"succeeds="chance(0.7)""#]),
    (
        "manner",
        &[
            "",
            "",
            "",
            r#"interruptible="false""#,
            r#"priority="1""#,
            r#"loudness="whisper""#,
            r#"interest="0.9" values="honesty:-0.5""#,
        ],
    ),
    ("action", &[r#"takes="$time" effect="$effect" $when $succeeds $manner"#]),
    ("at", &["", r#"at="$prop""#, r#"at="$place""#, r#"at="seat""#, r#"at="gate""#]),
    (
        "act",
        &[
            "solo$n(me)",
            "solo$n(me)",
            "duet$n(me, $who)",
            "duet$n(me, $who)",
            "go(me, $place)",
            "take(me, $prop)",
            "drop(me, $prop)",
            "give(me, $prop, $who)",
            "mime(me)",
        ],
    ),
    ("cost", &["", r#"cost="$n""#, r#"cost="3 * me.cross""#, r#"cost="random(0, 2)""#]),
    ("done", &["", "", "", r#"done="$test""#]),
    (
        "node",
        &[
            r#"<do action="$act" $cost/>"#,
            r#"<do action="$act" $cost $when $done/>"#,
            r#"<do action="duet$n(me, x)" pick="x:character" when="x != me"/>"#,
            r#"<wait for="$time" until="$test"/>"#,
            r#"<any $done $cost>$node$node$node</any>"#,
            r#"<all $when $done>$node$node</all>"#,
            r#"<repeat times="2">$node</repeat>"#,
        ],
    ),
    ("search", &["", "", "", r#"search="full""#]),
    (
        "plan",
        &[r#"$search><repeat retry="2s"><wait for="$time"/><any>$node$node</any>$node</repeat>"#],
    ),
    ("senses", &["", "", r#"hearing="5""#, r#"sight="4" view="120""#, r#"speed="3""#]),
    ("pursue", &["", r#"<pursue plan="plan$n(me)" when="$test"/>"#]),
    ("character", &[r#"in="$place" plan="plan$n(me)" $senses>$pursue"#]),
    ("phase", &["", "", "started ", "failed ", "cancelled "]),
    (
        "reaction",
        &[
            "",
            r#"<reaction on="$phase solo$n(?x)" when="x != me and $test" effect="$effect"/>"#,
            r#"<reaction for="$who" on="$phase duet$n(_, _)" do="$act" within="5s"/>"#,
        ],
    ),
    (
        "cue",
        &[
            r#"<line by="me" to="you">{So|Well}.</line>"#,
            r#"<walk to="$place"/>"#,
            r#"<animate name="bow" for="$time"/>"#,
            r#"<do action="take(me, $prop)"/>"#,
            "<parallel>$cue<wait for=\"$time\"/></parallel>",
            "<fallback>$cue$cue</fallback>",
        ],
    ),
    ("trigger", &["", "", r#"trigger="me == $who and you == $who and $sure""#]),
    (
        "event",
        &[
            r#"roles="me:character you:character" when="$sure" effect="$change" retry="3s" $trigger><line by="you">Now?</line>$cue$cue"#,
        ],
    ),
    (
        "aim",
        &[
            r#"<goal when="$who.fed and not $who.warm"/>"#,
            r#"<goal event="show$n($who, _)"/>"#,
            r#"<goal when="world.dark"/>"#,
        ],
    ),
    ("director", &["", "<director>$aim$aim</director>"]),
    (
        "scenes",
        &[
            "",
            "",
            r#"<scene name="one"/><scene name="two" when="now over 2$n" effect="$who.place = $place"/>"#,
        ],
    ),
    (
        "talk",
        &[
            "",
            "",
            r#"<goal name="lunch" roles="me:character" done="me.fed"><task action="solo$n(me)"/></goal><given effect="knows($who, wants(lunch($who))) = true"/>"#,
        ],
    ),
    (
        "social",
        &[
            r#"<value name="honesty"/>"#,
            r#"<value name="honesty"/>"#,
            r#"<include library="narrative"/>$talk"#,
        ],
    ),
    ("ticks", &["10", "4", "30"]),
    ("try", &["solo$n(di)", "duet$n(di, $who)", "go(di, $place)", "take(di, $prop)"]),
    (
        "upset",
        &[
            "gate.closed = true",
            "$who.place = none",
            "$who.place = $place",
            "$prop.place = $place",
            "$prop.holder = $who",
            "length(hall, den) = 20",
        ],
    ),
];

const FRAME: &str = r#"<scenario format="1" length="40s" ticks="$ticks">
<place name="hall"/><place name="den"/><place name="yard"/><mark name="seat" in="$place"/>
<way between="hall den" see-through="true"/><door name="gate" between="den yard"/>
<property name="fed"/><property name="warm"/><property name="coins" type="number"/><property name="dark" of="world"/><mood name="cross" fades="9s"/>
<prop name="cup" in="$place"/><prop name="key" in="$who"/>
<character name="ann" $character</character>
<character name="bo" $character</character>
<character name="cy" $character</character>
<character name="di" in="$place"/><player is="di"/>
<action name="mime" roles="me:character" takes="$time" channels="face"/>
$social $scenes $director
"#;

const PARTS: &str = r#"<action name="solo#" roles="me:character" $at $action><line>[me] {hums|sighs}.</line></action>
<action name="duet#" roles="me:character you:character" at="you" $action><line by="you" to="me">Yes?</line></action>
<plan name="plan#" roles="me:character" $plan</plan>
<event name="show#" $event</event>
$reaction
"#;

fn expand(text: &str, depth: usize, random: &mut Random) -> String {
    let mut pieces = text.split('$');
    let mut made = pieces.next().unwrap().to_string();
    for piece in pieces {
        let (name, rest) =
            piece.split_at(piece.find(|it: char| !it.is_ascii_lowercase()).unwrap_or(piece.len()));
        let options = GRAMMAR.iter().find(|rule| rule.0 == name).unwrap().1;
        let is_too_deep = depth > 3 && options.iter().any(|it| it.contains(&format!("${name}")));
        let option = if is_too_deep { options[0] } else { random.pick(options) };
        made = made + &expand(option, depth + 1, random) + rest;
    }
    made
}

/// A scenario, and what the player and the game do in it.
pub fn story(random: &mut Random) -> (String, Vec<Timed>) {
    let parts: String = ["0", "1", "2"].map(|it| PARTS.replace('#', it)).concat();
    let xml = expand(&[FRAME, &parts, "</scenario>"].concat(), 0, random);
    let input = |step: usize| {
        let time = (5 * step + random.below(4)) as f64;
        match random.one_in(2) {
            true => attempt(time, &expand("$try", 0, random)),
            false => set(time, &expand("$upset", 0, random)),
        }
    };
    (xml, (0..7).map(input).collect())
}
