//! The schema, read as the records and types that each language's generator prints.

use super::schema::{self, DEFS, list, tag, text};
use heck::ToUpperCamelCase;
use schemars::generate::Contract;
use serde_json::Value;

#[derive(Clone)]
pub(super) struct Protocol {
    /// What an engine sends. The fields are a method's parameters, in order, and leave out `id`.
    pub requests: Vec<Record>,
    /// What Greenroom sends, and the records inside that. Each follows those that it uses.
    pub records: Vec<Record>,
}

#[derive(Clone)]
pub(super) struct Record {
    pub name: String,
    /// A message's `type`, or a built-in cue's `do`. It is empty for anything else.
    pub tag: String,
    pub doc: String,
    pub fields: Vec<Field>,
    /// The record that `fields` are from, if they are not its own.
    pub base: Option<String>,
    /// For `cue`, the fields that each kind adds.
    pub kinds: Vec<Record>,
    /// It has fields that the schema does not list.
    pub is_open: bool,
}

#[derive(Clone)]
pub(super) struct Field {
    pub name: String,
    pub doc: String,
    pub ty: Type,
    pub is_required: bool,
    pub is_nullable: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Type {
    Flag,
    Whole,
    Number,
    Text,
    /// Text that is one of these.
    Enum(Vec<String>),
    /// A message's `id`.
    Id,
    Vector,
    List(Box<Type>),
    Pair(Box<Type>),
    Map(Box<Type>),
    Union(Vec<Type>),
    Record(String),
}

impl Protocol {
    pub fn new() -> Self {
        let document = schema::published();
        let mut reader = Reader { defs: &document["$defs"], records: Vec::new() };
        // The schema's properties are sorted by name. As a message is written, all its fields are
        // `required`, which lists them in the order of their declaration.
        let written = schema::document(Contract::Serialize);
        let sent = |side: &str| list(&document["$defs"][side]["oneOf"]).iter().map(referent);
        let requests = Vec::from_iter(sent("fromEngine").flatten().map(|def| {
            let mut request = reader.record(def);
            let order = list(&written["$defs"][def]["required"]);
            request.fields.retain(|field| field.name != "id");
            let place = |field: &Field| order.iter().position(|name| *name == field.name);
            request.fields.sort_by_key(|field| (!field.is_required, place(field)));
            request
        }));
        sent("fromGreenroom").flatten().for_each(|def| _ = reader.declare(def));
        let mut protocol = Self { requests, records: reader.records };
        protocol.rename("ThingState", "Thing");
        protocol
    }

    pub fn messages(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| !record.tag.is_empty())
    }

    pub fn record(&self, name: &str) -> &Record {
        self.records.iter().find(|record| record.name == name).expect(name)
    }

    /// Renames a record. If one has the new name already, that one stands for both.
    pub fn rename(&mut self, old: &str, new: &str) {
        let at = |name| self.records.iter().position(|record| record.name == name);
        match (at(old).expect(old), at(new)) {
            (own, None) => self.records[own].name = new.into(),
            (own, Some(other)) => {
                self.records[own.min(other)] = Record { base: None, ..self.records[other].clone() };
                self.records.remove(own.max(other));
            }
        }
        self.records.iter_mut().for_each(|record| record.refer(old, new));
    }
}

impl Record {
    /// Its fields and those of all its kinds, for a client that has one type for every cue.
    pub fn flat_fields(&self) -> Vec<Field> {
        let mut fields = self.fields.clone();
        for field in self.kinds.iter().flat_map(|kind| &kind.fields) {
            let users = self.kinds.iter().filter(|it| it.field(&field.name).is_some());
            let users = Vec::from_iter(users.map(|it| it.name.to_lowercase())).join(", ");
            match fields.iter_mut().find(|own| own.name == field.name) {
                Some(own) => {
                    assert_eq!(own.ty, field.ty, "two cues differ on {}", field.name);
                    (own.doc, own.is_nullable) =
                        (format!("For {users}."), own.is_nullable || field.is_nullable);
                }
                None => fields.push(Field {
                    doc: format!("For {users}. {}", field.doc).trim().into(),
                    is_required: false,
                    ..field.clone()
                }),
            }
        }
        fields
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The field of a message that has only one. A handler is given that in the message's place.
    pub fn only_field(&self) -> Option<&Field> {
        self.fields.first().filter(|_| self.fields.len() == 1)
    }

    /// Its comment, followed by those of its fields, for the method that sends it.
    pub fn method_doc(&self) -> Vec<String> {
        let fields = self.fields.iter().filter(|field| !field.doc.is_empty());
        let fields = fields.map(|field| format!("`{}`: {}", field.name, field.doc));
        [self.doc.clone()].into_iter().chain(fields).collect()
    }

    fn refer(&mut self, old: &str, new: &str) {
        self.base.iter_mut().filter(|base| *base == old).for_each(|base| *base = new.into());
        self.kinds.iter_mut().for_each(|kind| kind.refer(old, new));
        for field in &mut self.fields {
            let mut ty = &mut field.ty;
            while let Type::List(item) | Type::Pair(item) | Type::Map(item) = ty {
                ty = item;
            }
            if *ty == Type::Record(old.into()) {
                *ty = Type::Record(new.into());
            }
        }
    }
}

struct Reader<'a> {
    defs: &'a Value,
    records: Vec<Record>,
}

/// The name of the definition that a schema refers to.
fn referent(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix(DEFS)
}

impl Reader<'_> {
    /// Adds a definition's record if it is new, and gives it.
    fn declare(&mut self, def: &str) -> Record {
        let record = self.record(def);
        if self.records.iter().all(|known| known.name != record.name) {
            self.records.push(record.clone());
        }
        record
    }

    fn record(&mut self, def: &str) -> Record {
        let schema = &self.defs[def];
        let base = referent(schema).map(|def| self.declare(def));
        let mut fields = base.as_ref().map_or(Vec::new(), |base| base.fields.clone());
        fields.extend(self.fields(schema));
        let mut kinds = Vec::new();
        for variant in list(&schema["oneOf"]) {
            if let Some(def) = referent(variant) {
                let mut kind = self.record(def);
                kind.fields.retain(|field| field.name != "do");
                kinds.push(Record { name: kind.name.trim_end_matches("Cue").into(), ..kind });
            } else {
                let optional = |field| Field { is_required: false, ..field };
                fields.extend(self.fields(variant).into_iter().map(optional));
            }
        }
        let name = def.trim_end_matches("FromEngine").trim_end_matches("FromGreenroom");
        Record {
            name: name.to_upper_camel_case(),
            tag: [tag(schema, "type"), tag(schema, "do")].concat(),
            doc: text(&schema["description"]).into(),
            fields,
            base: base.map(|base| base.name),
            kinds,
            is_open: schema["additionalProperties"] == true,
        }
    }

    /// An object's fields but for its tag: `id`, then those that are required, then the rest.
    fn fields(&mut self, object: &Value) -> Vec<Field> {
        let place = |name: &str| list(&object["required"]).iter().position(|it| it == name);
        let mut fields = Vec::new();
        for (name, schema) in object["properties"].as_object().into_iter().flatten() {
            if !schema["const"].is_string() {
                let (ty, is_nullable) = self.read_type(schema);
                let (doc, is_required) =
                    (text(&schema["description"]).into(), place(name).is_some());
                fields.push(Field { name: name.clone(), doc, ty, is_required, is_nullable });
            }
        }
        fields.sort_by_key(|field| (field.name != "id", !field.is_required, place(&field.name)));
        fields
    }

    /// A schema's type, and whether it allows null besides.
    fn read_type(&mut self, schema: &Value) -> (Type, bool) {
        match referent(schema) {
            Some("id") => return (Type::Id, false),
            Some(def) if self.defs[def]["type"] == "object" => {
                return (Type::Record(self.declare(def).name), false);
            }
            Some(def) => return self.read_type(&self.defs[def]),
            None => {}
        }
        let names = if schema["type"].is_string() {
            std::slice::from_ref(&schema["type"])
        } else {
            list(&schema["type"])
        };
        let variants = list(&schema["anyOf"]);
        let is_nullable = names.iter().any(|name| name == "null")
            || variants.iter().any(|variant| variant["type"] == "null");
        let mut types = Vec::new();
        for name in names.iter().filter(|name| *name != "null") {
            types.push(self.named_type(text(name), schema));
        }
        for variant in variants.iter().filter(|variant| variant["type"] != "null") {
            types.push(self.read_type(variant).0);
        }
        assert!(!types.is_empty(), "the clients have no type for {schema}");
        (if types.len() == 1 { types.remove(0) } else { Type::Union(types) }, is_nullable)
    }

    fn named_type(&mut self, name: &str, schema: &Value) -> Type {
        match name {
            "boolean" => Type::Flag,
            "integer" => Type::Whole,
            "number" => Type::Number,
            "string" if schema["enum"].is_null() => Type::Text,
            "string" => {
                Type::Enum(list(&schema["enum"]).iter().map(|it| text(it).into()).collect())
            }
            "array" => match (self.read_type(&schema["items"]).0, schema["maxItems"].as_u64()) {
                (Type::Number, Some(3)) => Type::Vector,
                (item, Some(2)) => Type::Pair(item.into()),
                (item, _) => Type::List(item.into()),
            },
            _ => Type::Map(self.read_type(&schema["additionalProperties"]).0.into()),
        }
    }
}
