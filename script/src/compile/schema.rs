//! Kinds, properties, relations, traits and moods.

use super::{Draft, lines::Lines, name_of, named, only};
use greenroom_syntax::{
    Context, Element, MISTAKEN, Problem, Report, Scope, Span, Text, check_name, fold,
};
use greenroom_world::{
    Family, Field, FieldId, Kind, KindId, Mood, Nature, Schema, Type, Value, limits,
};

pub(super) fn declare_kinds(draft: &mut Draft) {
    let built_in = [
        ("thing", Family::Thing),
        ("world", Family::World),
        ("place", Family::Place),
        ("mark", Family::Mark),
        ("door", Family::Door),
        ("prop", Family::Prop),
        ("character", Family::Character),
    ];
    for (name, family) in built_in {
        let id = add_kind(&mut draft.out.model.schema, name, family);
        // A scenario may have a kind "mark" of its own.
        if id != KindId::MARK {
            draft.out.names.kinds.insert(name, id);
        }
    }
    add_kind(&mut draft.out.model.schema, "thing", Family::Thing);

    let mut declared = Vec::new();
    for (element, (name, span)) in named(draft.root, "kind") {
        let id = KindId::at(draft.out.model.schema.kinds.len());
        if draft.out.names.kinds.declare(name, span, id, draft.report) {
            declared.push((add_kind(&mut draft.out.model.schema, name, Family::Thing), element));
        }
    }
    if draft.out.names.kinds.get("mark").is_none() {
        draft.out.names.kinds.insert("mark", KindId::MARK);
    }
    for &(kind, element) in &declared {
        if let Some(parent) = element.get("is") {
            set_parent(draft, kind, parent);
        }
    }
    for &(kind, element) in &declared {
        inherit_family(draft, kind, element.span);
    }
}

pub(super) fn add_kind(schema: &mut Schema, name: &str, family: Family) -> KindId {
    let kinds = &mut schema.kinds;
    let parent = (!kinds.is_empty()).then_some(KindId::THING);
    kinds.push(Kind { name: name.into(), parent, family, width: 0 });
    KindId::at(kinds.len() - 1)
}

fn set_parent(draft: &mut Draft, kind: KindId, text: &Text) {
    let parent = draft.cx().kind(text.trimmed(), text.span());
    let schema = &mut draft.out.model.schema;
    let lineage: Vec<KindId> = schema.lineage(parent).take(limits::NESTING + 1).collect();
    if lineage.contains(&kind) {
        let message = format!("\"{}\" would be a kind of itself", schema.kind(kind).name);
        draft.report.add(Problem::BadValue, text.span(), message);
    } else if lineage.len() > limits::NESTING {
        kinds_too_deep(draft.report, text.span());
    } else if parent == KindId::WORLD {
        draft.report.add(Problem::BadValue, text.span(), "there is only one world");
    } else {
        schema.kinds[kind.index()].parent = Some(parent);
    }
}

fn inherit_family(draft: &mut Draft, kind: KindId, span: Span) {
    let schema = &mut draft.out.model.schema;
    let root =
        schema.lineage(kind).take(limits::NESTING + 1).find(|&ancestor| ancestor <= MISTAKEN);
    match root {
        Some(root) => schema.kinds[kind.index()].family = schema.kind(root).family,
        None => {
            schema.kinds[kind.index()].parent = Some(MISTAKEN);
            kinds_too_deep(draft.report, span);
        }
    }
}

fn kinds_too_deep(report: &Report, span: Span) {
    let message = format!("kinds are nested past the limit of {} deep", limits::NESTING);
    report.add(Problem::Limit, span, message);
}

/// Gives the moods, whose lines are compiled once there are things to mention.
pub(super) fn declare_fields<'a>(draft: &mut Draft<'a>) -> Vec<(FieldId, &'a Element)> {
    let built_in = [
        ("place", KindId::THING, Type::Thing(KindId::PLACE)),
        ("holder", KindId::PROP, Type::Thing(KindId::CHARACTER)),
        ("closed", KindId::DOOR, Type::Flag),
    ];
    let has_salience = draft.root.all("director").any(|it| it.has("salience"));
    let salience = has_salience.then_some(("salience", KindId::THING, Type::Number));
    let blank = |name: &str, owner, ty, nature| Field {
        name: name.into(),
        owner,
        ty,
        nature,
        slot: 0,
        words: Vec::new(),
    };
    for (name, owner, ty) in built_in.into_iter().chain(salience) {
        add_property(draft, blank(name, owner, ty, Nature::Property), Span::default());
    }
    let mut moods = Vec::new();
    for element in &draft.root.children {
        let Some((name, span)) = name_of(element) else { continue };
        let id = FieldId::at(draft.out.model.schema.fields.len());
        let mut field = blank(name, KindId::CHARACTER, Type::Number, Nature::Trait);
        match element.tag.as_str() {
            "relation" => {
                relation(draft, element, field, span);
                continue;
            }
            "property" => {
                (field.nature, field.ty) =
                    (Nature::Property, type_of(draft, element, id, &mut field.words))
            }
            "mood" => field.nature = Nature::Mood(mood(draft.cx(), element)),
            "trait" | "value" => {}
            _ => continue,
        }
        if let Some(of) = element.get("of") {
            field.owner = draft.cx().kind(of.trimmed(), of.span());
            if field.mood().is_some() && !draft.cx().fits(field.owner, KindId::CHARACTER) {
                draft.report.add(Problem::Type, of.span(), "only characters have moods");
            }
        }
        let is_added = check_name(name, span, draft.report) && add_property(draft, field, span);
        moods.extend((is_added && element.tag == "mood").then_some((id, element)));
    }
    // It comes last, so that it moves no other field.
    if !has_taken_inert(draft) {
        draft.out.model.inert = Some(FieldId::at(draft.out.model.schema.fields.len()));
        add_property(
            draft,
            blank("inert", KindId::CHARACTER, Type::Flag, Nature::Property),
            Span::default(),
        );
    }
    moods
}

/// Whether the writer has a property, a word or a thing called `inert`, to which the built-in property gives way.
fn has_taken_inert(Draft { root, out, .. }: &Draft) -> bool {
    fn is_declared_in(element: &Element) -> bool {
        let is_a_thing =
            matches!(&*element.tag, "character" | "prop" | "place" | "mark" | "door" | "thing");
        element.get("name").filter(|_| is_a_thing).is_some_and(|it| fold(it.trimmed()) == "inert")
            || element.children.iter().any(is_declared_in)
    }
    out.names.properties.contains_key("inert")
        || out.names.words.get("inert").is_some()
        || is_declared_in(root)
}

pub(super) fn add_property(draft: &mut Draft, mut field: Field, span: Span) -> bool {
    let schema = &mut draft.out.model.schema;
    // Given to everything, it raises no further errors where it is used.
    if field.owner == MISTAKEN {
        field.owner = KindId::THING;
    }
    let namesakes = draft.out.names.properties.entry(fold(&field.name)).or_default();
    let mut others = namesakes.iter().map(|&other| schema.field(other));
    if let Some(first) = others.find(|other| schema.overlap(other.owner, field.owner)) {
        let owner = &schema.kind(first.owner).name;
        let message = format!("every {owner} already has a property \"{}\"", first.name);
        draft.report.add(Problem::Duplicate, span, message).hint("give this one another name");
        return false;
    }
    namesakes.push(FieldId::at(schema.fields.len()));
    schema.fields.push(field);
    true
}

fn type_of(draft: &mut Draft, element: &Element, field: FieldId, words: &mut Vec<Value>) -> Type {
    let Some(text) = element.get("type") else { return Type::Flag };
    match (fold(text.trimmed()).as_str(), text.words().count()) {
        ("flag", _) => return Type::Flag,
        ("number", _) => return Type::Number,
        ("text", _) if draft.out.names.kinds.get("text").is_none() => return Type::Text,
        (_, 0 | 1) => {
            let (kinds, name) = (&draft.out.names.kinds, text.trimmed());
            if kinds.get(name).is_none() {
                let message =
                    format!("\"{name}\" is not flag, number, text, a kind, or a list of words");
                let known = kinds.names().chain(["flag", "number", "text"]);
                draft.report.add(Problem::UnknownName, text.span(), message).suggest(name, known);
            }
            return Type::Thing(kinds.get(name).unwrap_or(MISTAKEN));
        }
        _ => {}
    }
    for (word, _) in text.words().filter(|&(word, span)| check_name(word, span, draft.report)) {
        let all = &mut draft.out.model.schema.words;
        let value = draft.out.names.words.get(word).unwrap_or_else(|| {
            all.push(word.into());
            Value::from_word(all.len() - 1)
        });
        draft.out.names.words.insert(word, value);
        words.push(value);
    }
    Type::Word(field)
}

fn mood(cx: Context, element: &Element) -> Mood {
    let rest = cx.number(element, "rest", 0.0..=1.0).unwrap_or(0.0);
    let fall = if rest < 1.0 { 1.0 - rest } else { 1.0 };
    let slope = cx.duration(element, "fades").map_or(0.0, |ticks| fall / f64::from(ticks.max(1)));
    Mood { rest, slope, icon: element.get("icon").map(|icon| icon.trimmed().into()), line: None }
}

fn relation(draft: &mut Draft, element: &Element, mut field: Field, span: Span) {
    let (cx, id) = (draft.cx(), FieldId::at(draft.out.model.schema.fields.len()));
    let Some(of) = element.get("of") else { return };
    let kinds: Vec<KindId> = of.words().map(|(kind, span)| cx.kind(kind, span)).collect();
    let is_counted = (2..=limits::RELATED).contains(&kinds.len());
    let mut others = Some(kinds)
        .filter(|_| is_counted)
        .or_else(|| {
            cx.bad_value(
                of,
                &format!("from 2 to {} kinds", limits::RELATED),
                "write them as in \"character prop\"",
            )
        })
        .unwrap_or(vec![MISTAKEN; 2]);
    let (owner, mutual) = (others.remove(0), cx.flag(element, "mutual").unwrap_or(false));
    if mutual && !matches!(others[..], [other] if cx.fits(owner, other) && cx.fits(other, owner)) {
        draft.report.add(Problem::Type, of.span(), "a mutual relation is between two of one kind");
    }
    field.ty = type_of(draft, element, id, &mut field.words);
    (field.owner, field.nature) = (owner, Nature::Relation { others, mutual });
    if draft.out.names.relations.declare(&field.name, span, id, draft.report) {
        draft.out.model.schema.fields.push(field);
    }
}

/// Gives each property its slot, after all those of its owner's ancestors.
pub(super) fn lay_out_rows(schema: &mut Schema) {
    let mut own = vec![0; schema.kinds.len()];
    let is_in_a_row = |field: &&mut Field| !field.is_relation();
    for field in schema.fields.iter_mut().filter(is_in_a_row) {
        field.slot = own[field.owner.index()];
        own[field.owner.index()] += 1 + u32::from(field.mood().is_some());
    }
    for kind in 0..own.len() {
        schema.kinds[kind].width =
            schema.lineage(KindId::at(kind)).map(|kind| own[kind.index()]).sum();
    }
    for field in schema.fields.iter_mut().filter(is_in_a_row) {
        field.slot += schema.kinds[field.owner.index()].width - own[field.owner.index()];
    }
}

pub(super) fn mood_lines(draft: &mut Draft, lines: &mut Lines, moods: &[(FieldId, &Element)]) {
    for &(id, element) in moods {
        let field = draft.out.model.schema.field(id);
        let (name, scope) = (field.name.clone(), Scope::me(field.owner));
        let line = only(draft.report, element, "line")
            .map(|line| lines.add(draft.cx(), line, &name, &scope));
        if let Nature::Mood(mood) = &mut draft.out.model.schema.fields[id.index()].nature {
            mood.line = line;
        }
    }
}
