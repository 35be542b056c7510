//! Kinds, properties, relations, traits and moods.

use super::{Compiler, name_of};
use crate::{
    diagnostics::{Problem, Span},
    fold,
    names::{MISTAKEN, Scope, check_name},
    xml::{Element, Text},
};
use greenroom_world::{Family, Field, FieldId, Kind, KindId, Mood, Nature, Type, Value, limits};

impl<'a> Compiler<'a> {
    pub(super) fn declare_kinds(&mut self) {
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
            let id = self.add_kind(name, family);
            // A scenario may have a kind "mark" of its own.
            if id != KindId::MARK {
                self.out.names.kinds.insert(name, id);
            }
        }
        self.add_kind("thing", Family::Thing);

        let mut declared = Vec::new();
        for (element, (name, span)) in
            self.root.all("kind").filter_map(|element| Some((element, name_of(element)?)))
        {
            if self.out.names.kinds.declare(
                name,
                span,
                KindId::at(self.out.model.schema.kinds.len()),
                self.report,
            ) {
                declared.push((self.add_kind(name, Family::Thing), element));
            }
        }
        if self.out.names.kinds.get("mark").is_none() {
            self.out.names.kinds.insert("mark", KindId::MARK);
        }
        for &(kind, element) in &declared {
            if let Some(parent) = element.get("is") {
                self.set_parent(kind, parent);
            }
        }
        for &(kind, element) in &declared {
            self.inherit_family(kind, element.span);
        }
    }

    pub(super) fn add_kind(&mut self, name: &str, family: Family) -> KindId {
        let kinds = &mut self.out.model.schema.kinds;
        kinds.push(Kind {
            name: name.into(),
            parent: (!kinds.is_empty()).then_some(KindId::THING),
            family,
            width: 0,
        });
        KindId::at(kinds.len() - 1)
    }

    fn set_parent(&mut self, kind: KindId, text: &Text) {
        let parent = self.cx().kind(text.trimmed(), text.span());
        let schema = &mut self.out.model.schema;
        let lineage: Vec<KindId> = schema.lineage(parent).take(limits::NESTING + 1).collect();
        if lineage.contains(&kind) {
            self.report.add(
                Problem::BadValue,
                text.span(),
                format!("\"{}\" would be a kind of itself", schema.kind(kind).name),
                "",
            );
        } else if lineage.len() > limits::NESTING {
            self.kinds_too_deep(text.span());
        } else if parent == KindId::WORLD {
            self.report.add(Problem::BadValue, text.span(), "there is only one world", "");
        } else {
            schema.kinds[kind.index()].parent = Some(parent);
        }
    }

    fn inherit_family(&mut self, kind: KindId, span: Span) {
        let schema = &mut self.out.model.schema;
        let root =
            schema.lineage(kind).take(limits::NESTING + 1).find(|&ancestor| ancestor <= MISTAKEN);
        match root {
            Some(root) => schema.kinds[kind.index()].family = schema.kind(root).family,
            None => {
                schema.kinds[kind.index()].parent = Some(MISTAKEN);
                self.kinds_too_deep(span);
            }
        }
    }

    fn kinds_too_deep(&self, span: Span) {
        self.report.add(
            Problem::Limit,
            span,
            format!("kinds are nested past the limit of {} deep", limits::NESTING),
            "",
        );
    }

    /// Gives the moods, whose lines are compiled once there are things to mention.
    pub(super) fn declare_fields(&mut self) -> Vec<(FieldId, &'a Element)> {
        let built_in = [
            ("place", KindId::THING, Type::Thing(KindId::PLACE)),
            ("holder", KindId::PROP, Type::Thing(KindId::CHARACTER)),
            ("closed", KindId::DOOR, Type::Flag),
        ];
        for (name, owner, ty) in built_in {
            self.add_property(
                Field {
                    name: name.into(),
                    owner,
                    ty,
                    nature: Nature::Property,
                    slot: 0,
                    words: Vec::new(),
                },
                Span::default(),
            );
        }
        if self.root.all("director").any(|director| director.get("salience").is_some()) {
            let (name, nature) = ("salience".into(), Nature::Property);
            let field = Field {
                name,
                owner: KindId::THING,
                ty: Type::Number,
                nature,
                slot: 0,
                words: Vec::new(),
            };
            self.add_property(field, Span::default());
        }
        let mut moods = Vec::new();
        for element in &self.root.children {
            let Some((name, span)) = name_of(element) else { continue };
            let id = FieldId::at(self.out.model.schema.fields.len());
            let mut field = Field {
                name: name.into(),
                owner: KindId::CHARACTER,
                ty: Type::Number,
                nature: Nature::Trait,
                slot: 0,
                words: Vec::new(),
            };
            match element.tag.as_str() {
                "relation" => {
                    self.relation(element, field, span);
                    continue;
                }
                "property" => {
                    (field.nature, field.ty) =
                        (Nature::Property, self.type_of(element, id, &mut field.words))
                }
                "mood" => field.nature = Nature::Mood(self.mood(element)),
                "trait" | "value" => {}
                _ => continue,
            }
            field.owner =
                element.get("of").map_or(field.owner, |of| self.cx().kind(of.trimmed(), of.span()));
            if let Some(of) = element.get("of").filter(|_| {
                field.mood().is_some() && !self.cx().fits(field.owner, KindId::CHARACTER)
            }) {
                self.report.add(Problem::Type, of.span(), "only characters have moods", "");
            }
            if check_name(name, span, self.report)
                && self.add_property(field, span)
                && element.tag == "mood"
            {
                moods.push((id, element));
            }
        }
        self.lay_out_rows();
        moods
    }

    fn add_property(&mut self, mut field: Field, span: Span) -> bool {
        let schema = &mut self.out.model.schema;
        // Given to everything, it raises no further errors where it is used.
        if field.owner == MISTAKEN {
            field.owner = KindId::THING;
        }
        let namesakes = self.out.names.properties.entry(fold(&field.name)).or_default();
        if let Some(first) = namesakes
            .iter()
            .map(|&first| schema.field(first))
            .find(|first| schema.overlap(first.owner, field.owner))
        {
            let message = format!(
                "every {} already has a property \"{}\"",
                schema.kind(first.owner).name,
                first.name
            );
            self.report.add(Problem::Duplicate, span, message, "give this one another name");
            return false;
        }
        namesakes.push(FieldId::at(schema.fields.len()));
        schema.fields.push(field);
        true
    }

    fn type_of(&mut self, element: &Element, field: FieldId, words: &mut Vec<Value>) -> Type {
        let Some(text) = element.get("type") else { return Type::Flag };
        match (fold(text.trimmed()).as_str(), text.words().count()) {
            ("flag", _) => return Type::Flag,
            ("number", _) => return Type::Number,
            (_, 0 | 1) => {
                let kinds = &self.out.names.kinds;
                return Type::Thing(kinds.get(text.trimmed()).unwrap_or_else(|| {
                    let message = format!(
                        "\"{}\" is not flag, number, a kind, or a list of words",
                        text.trimmed()
                    );
                    self.report.unknown(
                        Problem::UnknownName,
                        text.span(),
                        message,
                        text.trimmed(),
                        kinds.names().chain(["flag", "number"]),
                    );
                    MISTAKEN
                }));
            }
            _ => {}
        }
        for (word, _) in text.words().filter(|&(word, span)| check_name(word, span, self.report)) {
            let all = &mut self.out.model.schema.words;
            let value = self.out.names.words.get(word).unwrap_or_else(|| {
                all.push(word.into());
                Value::from_word(all.len() - 1)
            });
            self.out.names.words.insert(word, value);
            words.push(value);
        }
        Type::Word(field)
    }

    fn mood(&self, element: &Element) -> Mood {
        let rest = self.cx().number(element, "rest", 0.0..=1.0).unwrap_or(0.0);
        let fall = if rest < 1.0 { 1.0 - rest } else { 1.0 };
        let slope = self
            .cx()
            .duration(element, "fades")
            .map_or(0.0, |ticks| fall / f64::from(ticks.max(1)));
        Mood {
            rest,
            slope,
            icon: element.get("icon").map(|icon| icon.trimmed().into()),
            line: None,
        }
    }

    fn relation(&mut self, element: &Element, mut field: Field, span: Span) {
        let (cx, id) = (self.cx(), FieldId::at(self.out.model.schema.fields.len()));
        let Some(of) = element.get("of") else { return };
        let kinds: Vec<KindId> = of.words().map(|(kind, span)| cx.kind(kind, span)).collect();
        let [owner, other] = <[KindId; 2]>::try_from(kinds)
            .ok()
            .or_else(|| cx.bad_value(of, "two kinds", "write them as in \"character prop\""))
            .unwrap_or([MISTAKEN; 2]);
        let mutual = cx.flag(element, "mutual").unwrap_or(false);
        if mutual && !(cx.fits(owner, other) && cx.fits(other, owner)) {
            self.report.add(
                Problem::Type,
                of.span(),
                "a mutual relation is between two of one kind",
                "",
            );
        }
        field.ty = match element.get("type").map(|text| (fold(text.trimmed()), text)) {
            Some((name, _)) if name == "number" => Type::Number,
            Some((name, text)) if name != "flag" => {
                cx.bad_value(text, "flag or number", "").unwrap_or(Type::Thing(MISTAKEN))
            }
            _ => Type::Flag,
        };
        (field.owner, field.nature) = (owner, Nature::Relation { other, mutual });
        if self.out.names.relations.declare(&field.name, span, id, self.report) {
            self.out.model.schema.fields.push(field);
        }
    }

    /// Gives each property its slot, after all those of its owner's ancestors.
    fn lay_out_rows(&mut self) {
        let schema = &mut self.out.model.schema;
        let mut own = vec![0; schema.kinds.len()];
        for field in schema
            .fields
            .iter_mut()
            .filter(|field| !matches!(field.nature, Nature::Relation { .. }))
        {
            field.slot = own[field.owner.index()];
            own[field.owner.index()] += 1 + u32::from(field.mood().is_some());
        }
        for kind in 0..own.len() {
            schema.kinds[kind].width =
                schema.lineage(KindId::at(kind)).map(|kind| own[kind.index()]).sum();
        }
        for field in schema
            .fields
            .iter_mut()
            .filter(|field| !matches!(field.nature, Nature::Relation { .. }))
        {
            field.slot += schema.kinds[field.owner.index()].width - own[field.owner.index()];
        }
    }

    pub(super) fn mood_lines(&mut self, moods: &[(FieldId, &Element)]) {
        for &(id, element) in moods {
            let field = self.out.model.schema.field(id);
            let (name, scope) = (field.name.clone(), Scope::me(field.owner));
            let line = self.only(element, "line").map(|line| self.line(line, &name, &scope));
            if let Nature::Mood(mood) = &mut self.out.model.schema.fields[id.index()].nature {
                mood.line = line;
            }
        }
    }

    /// The one child with this tag, if there is one.
    pub(super) fn only<'e>(&self, element: &'e Element, tag: &'e str) -> Option<&'e Element> {
        for extra in element.all(tag).skip(1) {
            self.report.add(
                Problem::Duplicate,
                extra.span,
                format!("<{}> has one <{tag}> at most", element.tag),
                "",
            );
        }
        element.all(tag).next()
    }
}
