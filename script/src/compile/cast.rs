//! Things, props, characters and the player, and the state that they open in.

use super::{Compiler, name_of};
use crate::{
    Given,
    diagnostics::Problem,
    fold,
    names::{MISTAKEN, Scope},
    template::tidy,
    xml::Element,
};
use greenroom_world::{
    ActionId, BodyParams, EffectOp, Expr, Family, FieldId, KindId, Op, Operand, Player, Point,
    Pronouns, Stance, Thing, ThingDef, Value, hash_text, limits,
};

const PRONOUNS: [&str; 4] = [
    "it it its its itself",
    "they them their theirs themself",
    "he him his his himself",
    "she her her hers herself",
];

impl<'a> Compiler<'a> {
    /// Gives the element of each way.
    pub(super) fn declare_things(&mut self) -> Vec<&'a Element> {
        self.out.model.pronouns = PRONOUNS.iter().filter_map(|forms| pronouns(forms)).collect();
        self.add_part(BodyParams::default());
        self.add_built_in("none", "nobody", KindId::THING, false);
        self.add_built_in("world", "the world", KindId::WORLD, false);
        self.declare_places();
        let ways = self.declare_ways();
        self.declare_marks();
        for element in self.root.all("character") {
            let mut def = self.def(element, KindId::CHARACTER);
            def.part = self.add_part(self.figure(element));
            self.position(element, &mut def, &[Family::Place, Family::Mark]);
            self.add_things(element, def);
        }
        self.declare_player();
        for element in self.root.all("prop") {
            let mut def = self.def(element, KindId::PROP);
            self.position(element, &mut def, &[Family::Place, Family::Mark, Family::Character]);
            self.add_things(element, def);
        }
        for element in self.root.all("thing") {
            let def = self.def(element, KindId::THING);
            self.add_things(element, def);
        }
        self.stow_places(&ways);
        ways
    }

    fn add_part(&mut self, figure: BodyParams) -> u32 {
        self.out.model.figures.push(figure);
        self.out.library.pursuits.push(Vec::new());
        (self.out.model.figures.len() - 1) as u32
    }

    fn blank(&self, name: &str, label: &str, kind: KindId) -> ThingDef {
        let declared_as = hash_text(&fold(name));
        let (name, label, family) =
            (name.into(), label.into(), self.out.model.schema.kind(kind).family);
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
            home: Thing::NONE,
            stance: None,
        }
    }

    pub(super) fn add_built_in(
        &mut self,
        name: &str,
        label: &str,
        kind: KindId,
        counted: bool,
    ) -> Thing {
        self.add_thing(self.blank(name, label, kind), counted)
    }

    fn add_thing(&mut self, def: ThingDef, counted: bool) -> Thing {
        let key = fold(&def.name);
        self.roster.add(
            &self.out.model.schema,
            &key,
            ThingDef { hash: hash_text(&key), ..def },
            counted,
        )
    }

    /// What an element says of its name, label, kind and pronouns. Its kind must lie under `base`.
    pub(super) fn def(&mut self, element: &Element, base: KindId) -> ThingDef {
        let (cx, name) = (self.cx(), name_of(element).map_or("", |(name, _)| name));
        let locale = cx.model.words.locale(0);
        let label = element
            .get("label")
            .map_or_else(|| label_for(name, base, locale), |label| tidy(&label.value));
        let mut def = self.blank(name, &label, base);
        if let Some(text) = element.get("kind") {
            def.kind = cx.kind(text.trimmed(), text.span());
            if cx.model.schema.is_a(def.kind, MISTAKEN) {
                def.kind = MISTAKEN;
            } else if cx.model.schema.kind(def.kind).family != def.family {
                let hint = format!(
                    "declare it with <kind name=\"{}\" is=\"{}\"/>, or use another element here",
                    text.trimmed(),
                    element.tag
                );
                cx.report.add(
                    Problem::Type,
                    text.span(),
                    format!("a <{}> cannot be {}", element.tag, cx.a_kind(def.kind)),
                    hint,
                );
                def.kind = MISTAKEN;
            }
        }
        def.pronouns = self.pronouns(element).unwrap_or(u32::from(base == KindId::CHARACTER));
        def
    }

    fn pronouns(&mut self, element: &Element) -> Option<u32> {
        let text = element.get("pronouns")?;
        let words: Vec<&str> = text
            .value
            .split(|c: char| c == '/' || c.is_whitespace())
            .filter(|word| !word.is_empty())
            .collect();
        let begins_so = |known: &Pronouns| {
            words.iter().zip(&known.forms).all(|(word, form)| word.eq_ignore_ascii_case(form))
        };
        let all = &mut self.out.model.pronouns;
        if let Some(known) =
            all.iter().position(begins_so).filter(|_| (1..=5).contains(&words.len()))
        {
            return Some(known as u32);
        }
        let Some(own) = pronouns(&words.join(" ")) else {
            return self.cx().bad_value(
                text,
                "a set of pronouns",
                "write he, she, they or it, or all five forms, as in xe/xem/xyr/xyrs/xemself",
            );
        };
        all.push(own);
        Some((all.len() - 1) as u32)
    }

    fn figure(&self, element: &Element) -> BodyParams {
        let metres = |name| self.cx().number(element, name, 0.0..=limits::METRES);
        BodyParams {
            speed: self
                .cx()
                .number(element, "speed", limits::LEAST_METRES..=limits::METRES)
                .unwrap_or(BodyParams::default().speed),
            sight: metres("sight"),
            view: self
                .cx()
                .number(element, "view", 0.0..=360.0)
                .map(|degrees| Point::heading(degrees / 2.0).x),
            hearing: metres("hearing"),
        }
    }

    /// Reads `in`, which names something of one of these families, `at` and `facing`.
    pub(super) fn position(&self, element: &Element, def: &mut ThingDef, homes: &[Family]) {
        let cx = self.cx();
        let mut stance = Stance {
            spot: None,
            facing: cx.number(element, "facing", -360.0..=360.0).map(Point::heading),
        };
        def.home = match element.get("in") {
            Some(text) if fold(text.trimmed()) == "none" && def.family != Family::Mark => {
                Thing::NONE
            }
            Some(text) => {
                match cx.operand(text.trimmed(), text.span(), &Scope::default(), KindId::THING) {
                    Some((Operand::Named(home), _))
                        if homes.contains(&cx.roster.get(home).family) =>
                    {
                        home
                    }
                    Some(_) => cx.bad_value(text, "a place", "").unwrap_or_default(),
                    None => Thing::NONE,
                }
            }
            None if self.root.all("place").next().is_none() => Thing::FIRST_PLACE,
            None => {
                let placed_by_set = element
                    .get("set")
                    .is_some_and(|set| set.value.contains("place") || set.value.contains("holder"));
                if !placed_by_set && !element.garbled && def.family != Family::Mark {
                    let message = format!(
                        "\"{}\" is in no place, and so is out of play until an effect gives it one",
                        def.name
                    );
                    cx.report.add(
                        Problem::OffStage,
                        element.span,
                        message,
                        "add in=\"…\", or in=\"none\" if that is meant",
                    );
                }
                Thing::NONE
            }
        };
        let home = cx.roster.get(def.home);
        if home.family == Family::Mark && home.home.is_some() {
            (def.home, stance.spot, stance.facing) = (
                home.home,
                Some(cx.model.set.spot(home, home.home)),
                stance.facing.or(home.stance().facing),
            );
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

    /// Adds the thing that an element declares, or its crowd, and gives the first.
    pub(super) fn add_things(&mut self, element: &Element, def: ThingDef) -> Option<Thing> {
        let (name, span) = name_of(element)?;
        let first = self.roster.things().len() as u32;
        if element.get("count").is_none() {
            self.cx().is_new_thing(name, span).then(|| self.add_thing(def, true))?;
        } else {
            for number in 1..=self.cx().count(element, "count", limits::CROWD).unwrap_or(1) {
                let (name, label) =
                    (format!("{name}_{number}").into(), format!("{} {number}", def.label).into());
                let member =
                    ThingDef { name, label, in_crowd: true, stance: def.stance.clone(), ..def };
                if !self.cx().is_new_thing(&member.name, span) {
                    break;
                }
                self.add_thing(member, true);
            }
        }
        self.declared.insert(element.span, first..self.roster.things().len() as u32);
        self.first_of(element)
    }

    fn declare_player(&mut self) {
        let Some(element) = self.only(self.root, "player") else { return };
        let thing = if element.get("is").is_some() {
            match self.cx().operand_at(element, "is", &Scope::default(), KindId::CHARACTER) {
                Some((Operand::Named(thing), _)) => thing,
                _ => self.add_built_in("player", "", MISTAKEN, false),
            }
        } else {
            let label =
                element.get("label").map_or("an unseen hand".into(), |label| tidy(&label.value));
            self.cx().is_new_thing("player", element.span);
            self.add_built_in("player", &label, KindId::CHARACTER, false)
        };
        self.out.model.player =
            Some(Player { thing, embodied: element.get("is").is_some(), may: Vec::new() });
    }

    pub(super) fn player_powers(&mut self) {
        let may = match self.root.all("player").next().and_then(|player| player.get("may")) {
            Some(may) => may
                .words()
                .filter_map(|(name, span)| self.out.names.actions.require(name, span, self.report))
                .collect(),
            None => (0..self.out.model.actions.len())
                .map(ActionId::at)
                .filter(|&id| {
                    let action = self.out.model.action(id);
                    action.event.is_none() && !action.is_answer && !action.is_pattern
                })
                .collect(),
        };
        if let Some(player) = &mut self.out.model.player {
            player.may = may;
        }
    }

    /// How dear each value is to those of whom nothing else is said.
    fn usual_values(&mut self) {
        for element in self.root.all("value") {
            let field =
                name_of(element).and_then(|(name, _)| self.cx().property(KindId::CHARACTER, name));
            let Some((field, usual)) = field.zip(self.cx().number(element, "usual", 0.0..=1.0))
            else {
                continue;
            };
            for character in self.root.all("character") {
                let given = Given {
                    effect: setting(field, Value::from_number(usual)),
                    subjects: self.things_of(character),
                };
                self.out.givens.push(given);
            }
        }
    }

    /// Each `set`, `closed` and `<given>`, in the order written.
    pub(super) fn opening(&mut self) {
        self.usual_values();
        for element in &self.root.children {
            let (cx, subjects) = (self.cx(), self.things_of(element));
            let closed = (cx.flag(element, "closed") == Some(true))
                .then(|| setting(FieldId::CLOSED, Value::from_flag(true)));
            let set = element.get("set").zip(self.first_of(element)).and_then(|(set, first)| {
                cx.effect(set, &Scope { has_subject: true, ..Scope::me(cx.roster.get(first).kind) })
            });
            let givens = closed
                .into_iter()
                .chain(set)
                .map(|effect| Given { effect, subjects: subjects.clone() });
            let givens: Vec<Given> = givens.chain(self.given(element)).collect();
            self.out.givens.extend(givens);
        }
    }

    pub(super) fn given(&self, element: &Element) -> Option<Given> {
        let effect = self
            .cx()
            .effect(element.get("effect").filter(|_| element.tag == "given")?, &Scope::default())?;
        Some(Given { effect, subjects: Thing::WORLD.0..Thing::WORLD.0 + 1 })
    }
}

/// The effect `me.field = value`.
fn setting(field: FieldId, value: Value) -> Expr {
    let ops = [
        Op::Local(0),
        Op::Get { field, of: 0 },
        Op::Const(value),
        Op::Effect(EffectOp::Assign { fact: 1, value: 2 }),
    ];
    Expr::standing_for(ops.into(), "", Default::default())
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
