//! Things, props, characters and the player.

use super::{Draft, name_of, set};
use greenroom_syntax::{Context, Element, MISTAKEN, Problem, Span, Text, fold};
use greenroom_world::{
    ActionId, BodyParams, Family, KindId, Player, Point, Pronouns, Stance, Thing, ThingDef,
    hash_text, limits,
};
use std::{collections::HashMap, ops::Range};

const PRONOUNS: [&str; 4] = [
    "it it its its itself",
    "they them their theirs themself",
    "he him his his himself",
    "she her her hers herself",
];

/// The indices of the things that each element declared, by where it stands.
#[derive(Default)]
pub(super) struct DeclaredThings(HashMap<Span, Range<u32>>);

impl DeclaredThings {
    pub(super) fn of(&self, element: &Element) -> Range<u32> {
        self.0.get(&element.span).cloned().unwrap_or_default()
    }

    pub(super) fn first_of(&self, element: &Element) -> Option<Thing> {
        self.of(element).next().map(Thing)
    }

    /// Adds the thing that an element declares, or its crowd, and gives the first.
    pub(super) fn add(
        &mut self,
        draft: &mut Draft,
        element: &Element,
        def: ThingDef,
    ) -> Option<Thing> {
        let (name, span) = name_of(element)?;
        let first = draft.roster.things().len() as u32;
        if !element.has("count") {
            draft.cx().is_new_thing(name, span).then(|| add_thing(draft, def, true))?;
        } else {
            for number in 1..=draft.cx().count(element, "count", limits::CROWD).unwrap_or(1) {
                let (name, label) =
                    (format!("{name}_{number}").into(), format!("{} {number}", def.label).into());
                let member =
                    ThingDef { name, label, in_crowd: true, stance: def.stance.clone(), ..def };
                if !draft.cx().is_new_thing(&member.name, span) {
                    break;
                }
                add_thing(draft, member, true);
            }
        }
        self.0.insert(element.span, first..draft.roster.things().len() as u32);
        self.first_of(element)
    }
}

/// Adds every thing to the roster, and gives the element of each way.
pub(super) fn declare<'a>(draft: &mut Draft<'a>, things: &mut DeclaredThings) -> Vec<&'a Element> {
    draft.out.model.pronouns = PRONOUNS.iter().filter_map(|forms| pronouns(forms)).collect();
    add_part(draft, BodyParams::default());
    add_built_in(draft, "none", "nobody", KindId::THING, false);
    add_built_in(draft, "world", "the world", KindId::WORLD, false);
    set::declare_places(draft, things);
    let ways = set::declare_ways(draft, things);
    set::declare_marks(draft, things);
    for element in draft.root.all("character") {
        let mut def = def(draft, element, KindId::CHARACTER);
        def.part = add_part(draft, body_params(draft.cx(), element));
        position(draft, element, &mut def, &[Family::Place, Family::Mark]);
        things.add(draft, element, def);
    }
    declare_player(draft);
    for element in draft.root.all("prop") {
        let mut def = def(draft, element, KindId::PROP);
        position(draft, element, &mut def, &[Family::Place, Family::Mark, Family::Character]);
        things.add(draft, element, def);
    }
    for element in draft.root.all("thing") {
        let def = def(draft, element, KindId::THING);
        things.add(draft, element, def);
    }
    set::stow_places(draft, things, &ways);
    ways
}

fn add_part(draft: &mut Draft, params: BodyParams) -> u32 {
    draft.out.model.body_params.push(params);
    draft.out.library.pursuits.push(Vec::new());
    (draft.out.model.body_params.len() - 1) as u32
}

fn blank(cx: Context, name: &str, label: &str, kind: KindId) -> ThingDef {
    let declared_as = hash_text(&fold(name));
    let (name, label, family) = (name.into(), label.into(), cx.model.schema.kind(kind).family);
    ThingDef {
        declared_as,
        name,
        label,
        hash: 0,
        kind,
        family,
        row: 0,
        part: 0,
        pronouns: 0,
        in_crowd: false,
        is_label_given: false,
        are_pronouns_given: false,
        home: Thing::NONE,
        stance: None,
    }
}

pub(super) fn add_built_in(
    draft: &mut Draft,
    name: &str,
    label: &str,
    kind: KindId,
    counted: bool,
) -> Thing {
    add_thing(draft, blank(draft.cx(), name, label, kind), counted)
}

fn add_thing(draft: &mut Draft, def: ThingDef, counted: bool) -> Thing {
    let key = fold(&def.name);
    let def = ThingDef { hash: hash_text(&key), ..def };
    draft.roster.add(&draft.out.model.schema, &key, def, counted)
}

/// What an element says of its name, label, kind and pronouns. Its kind must lie under `base`.
pub(super) fn def(draft: &mut Draft, element: &Element, base: KindId) -> ThingDef {
    let (cx, name) = (draft.cx(), name_of(element).map_or("", |(name, _)| name));
    let locale = cx.model.words.locale(0);
    let label = element.tidied("label").unwrap_or_else(|| label_for(name, base, locale));
    let mut def = blank(draft.cx(), name, &label, base);
    if let Some(text) = element.get("kind") {
        def.kind = cx.kind(text.trimmed(), text.span());
        if cx.model.schema.is_a(def.kind, MISTAKEN) {
            def.kind = MISTAKEN;
        } else if cx.model.schema.kind(def.kind).family != def.family {
            let (kind, tag) = (text.trimmed(), &element.tag);
            let hint = format!(
                "declare it with <kind name=\"{kind}\" is=\"{tag}\"/>, or use another element here"
            );
            let message = format!("a <{tag}> cannot be {}", cx.a_kind(def.kind));
            cx.report.add(Problem::Type, text.span(), message).hint(hint);
            def.kind = MISTAKEN;
        }
    }
    def.pronouns = pronouns_of(draft, element).unwrap_or(u32::from(base == KindId::CHARACTER));
    def
}

fn pronouns_of(draft: &mut Draft, element: &Element) -> Option<u32> {
    let text = element.get("pronouns")?;
    let words = text.value.replace('/', " ");
    let words = Vec::from_iter(words.split_whitespace());
    let begins_so = |known: &Pronouns| {
        words.iter().zip(&known.forms).all(|(word, form)| word.eq_ignore_ascii_case(form))
    };
    let all = &mut draft.out.model.pronouns;
    if let Some(known) = all.iter().position(begins_so).filter(|_| (1..=5).contains(&words.len())) {
        return Some(known as u32);
    }
    let Some(own) = pronouns(&words.join(" ")) else {
        return draft.cx().bad_value(
            text,
            "a set of pronouns",
            "write he, she, they or it, or all five forms, as in xe/xem/xyr/xyrs/xemself",
        );
    };
    all.push(own);
    Some((all.len() - 1) as u32)
}

fn body_params(cx: Context, element: &Element) -> BodyParams {
    let metres = |name| cx.number(element, name, 0.0..=limits::METRES);
    let speed = cx.number(element, "speed", limits::LEAST_METRES..=limits::METRES);
    BodyParams {
        speed: speed.unwrap_or(BodyParams::default().speed),
        sight: metres("sight"),
        view: cx.number(element, "view", 0.0..=360.0).map(|it| Point::heading(it / 2.0).x),
        hearing: metres("hearing"),
    }
}

/// Reads `in`, which names something of one of these families, `at` and `facing`.
pub(super) fn position(draft: &Draft, element: &Element, def: &mut ThingDef, homes: &[Family]) {
    let cx = draft.cx();
    let facing = cx.number(element, "facing", -360.0..=360.0).map(Point::heading);
    let mut stance = Stance { spot: None, facing };
    def.home = match element.get("in") {
        Some(text) if fold(text.trimmed()) == "none" && def.family != Family::Mark => Thing::NONE,
        Some(text) => match cx.thing_at(element, "in", KindId::THING) {
            Some(home) if homes.contains(&cx.roster.get(home).family) => home,
            Some(_) => cx.bad_value(text, "a place", "").unwrap_or_default(),
            None => Thing::NONE,
        },
        None if draft.root.all("place").next().is_none() => Thing::FIRST_PLACE,
        None => {
            let set = element.get("set").map_or("", Text::trimmed);
            let placed_by_set = set.contains("place") || set.contains("holder");
            if !placed_by_set && !element.garbled && def.family != Family::Mark {
                let message = format!(
                    "\"{}\" is in no place, and so is out of play until an effect gives it one",
                    def.name
                );
                let hint = "add in=\"…\", or in=\"none\" if that is meant";
                cx.report.add(Problem::OffStage, element.span, message).hint(hint);
            }
            Thing::NONE
        }
    };
    let home = cx.roster.get(def.home);
    if home.family == Family::Mark && home.home.is_some() {
        def.home = home.home;
        stance.spot = Some(cx.model.set.spot(home, home.home));
        stance.facing = stance.facing.or(home.stance().facing);
    }
    if let (Some(text), Some(point)) = (element.get("at"), cx.point(element, "at")) {
        let floor = (cx.roster.get(def.home).family == Family::Place)
            .then(|| cx.model.set.place(def.home).nearest(point));
        stance.spot = match floor {
            Some(floor) if (floor.x, floor.y) == (point.x, point.y) => {
                Some(if text.words().count() == 3 { point } else { floor })
            }
            _ => cx.bad_value(
                text,
                "inside the place that it is in",
                "positions are measured from the set's origin, not the place's",
            ),
        };
    }
    def.set_stance(stance);
}

fn declare_player(draft: &mut Draft) {
    let is_alone = draft.root.all("player").nth(1).is_none();
    for element in draft.root.all("player") {
        if is_alone || element.has("is") {
            add_player(draft, element);
        } else {
            let message = "where there are several players, each needs a character";
            draft
                .report
                .add(Problem::Duplicate, element.span, message)
                .hint("add is=\"…\", or keep one <player>");
        }
    }
}

fn add_player(draft: &mut Draft, element: &Element) {
    let embodied = element.has("is");
    let thing = if embodied {
        let thing = draft.cx().thing_at(element, "is", KindId::CHARACTER);
        thing.unwrap_or_else(|| add_built_in(draft, "player", "", MISTAKEN, false))
    } else {
        let label = element.tidied("label").unwrap_or("an unseen hand".into());
        draft.cx().is_new_thing("player", element.span);
        add_built_in(draft, "player", &label, KindId::CHARACTER, false)
    };
    if draft.out.model.is_player(thing) {
        let message = format!("\"{}\" has a <player> already", draft.roster.get(thing).name);
        draft.report.add(Problem::Duplicate, element.span, message).hint("make the two one");
    }
    draft.out.model.players.push(Player { thing, embodied, may: Vec::new() });
}

pub(super) fn player_powers(draft: &mut Draft) {
    for (index, element) in (0..draft.out.model.players.len()).zip(draft.root.all("player")) {
        draft.out.model.players[index].may = powers(draft, element);
    }
}

fn powers(draft: &Draft, player: &Element) -> Vec<ActionId> {
    match player.get("may") {
        Some(may) => may
            .words()
            .filter_map(|(name, span)| draft.out.names.actions.require(name, span, draft.report))
            .collect(),
        None => (0..)
            .zip(&draft.out.model.actions)
            .filter(|(_, it)| it.event.is_none() && !it.is_answer && !it.is_pattern)
            .map(|(index, _)| ActionId::at(index))
            .collect(),
    }
}

fn pronouns(forms: &str) -> Option<Pronouns> {
    let forms: [Box<str>; 5] =
        forms.split(' ').map(Box::from).collect::<Vec<_>>().try_into().ok()?;
    Some(Pronouns { plural: &*forms[0] == "they", forms })
}

/// "Aunt May" for a character `aunt_may`, and "the back door" for anything else `back_door`.
fn label_for(name: &str, base: KindId, locale: &greenroom_world::Locale) -> String {
    let words = name.split('_').filter(|word| !word.is_empty());
    if base == KindId::CHARACTER {
        return words.map(|word| locale.capitalised(word)).collect::<Vec<_>>().join(" ");
    }
    let article = name.starts_with(|c: char| c.is_lowercase()).then_some("the");
    article.into_iter().chain(words).collect::<Vec<_>>().join(" ")
}
