//! The schema as the table that the files in `interpreter/` run.

use super::fields::{Fields, Place};
use super::lua::{Lua, record};
use super::{code_pages, routes};
use crate::describe::{
    BitGroup, Char, Collection, Count, Covers, Definition, Encoding, Enum, Envelope, Field,
    FieldAt, Flag, Header, Int, IntForm, IntType, Length, Mark, Prefix, Scalar, Step, Struct, Text,
    Type, short_name, steps,
};
use crate::dialect::{Endian, Narrow};
use crate::tools::schema::Schema;
use std::collections::BTreeMap;

pub(super) fn of(schema: &Schema, name: &str, filter: &str) -> String {
    let mut table = Table {
        schema,
        fields: Fields::new(),
        uses: BTreeMap::new(),
        code_pages: BTreeMap::new(),
        datagrams: Vec::new(),
    };
    let messages = schema.frames().flat_map(|of| of.definition.case_names());
    for name in schema.definitions.keys().map(|name| &name[..]).chain(messages) {
        *table.uses.entry(short_name(name)).or_default() += 1;
    }
    let types = schema
        .definitions
        .iter()
        .map(|(name, each)| (Lua::text(name), table.definition(name, each)));
    let types = Lua::map(types);
    let schema = record! {
        name: name,
        filter: filter,
        sets: Lua::list(routes::choices(schema).into_iter().map(Lua::text)),
        routes: routes::table(schema),
        datagrams: Lua::map(table.datagrams),
        types: types,
        fields: table.fields.into_list(),
        code_pages: Lua::map(table.code_pages.into_iter().map(|(name, page)| (name.into(), code_pages::table(page)))),
    };
    format!("local schema = {schema}\n")
}

struct Table<'a> {
    schema: &'a Schema,
    fields: Fields,
    /// How many types and messages have each short name.
    uses: BTreeMap<&'a str, usize>,
    code_pages: BTreeMap<&'static str, Narrow>,
    /// The types that are a whole datagram, by their names.
    datagrams: Vec<(Lua, Lua)>,
}

impl Table<'_> {
    fn definition(&mut self, name: &str, definition: &Definition) -> Lua {
        let namesakes =
            || self.schema.definitions.keys().filter(|other| short_name(other) == short_name(name));
        let is_clear = self.uses[short_name(name)] == 1 || namesakes().count() == 1;
        let place = self.fields.place(
            None,
            if is_clear { short_name(name) } else { name },
            definition.doc(),
        );
        if self.schema.is_datagram(name) {
            let ty = self.ty(&Type::Named(name.into()), &place);
            self.datagrams.push((name.into(), record! { label: short_name(name), type: ty }));
        }
        let magic = Some(definition.magic()).filter(|magic| !magic.is_empty()).map(Lua::bytes);
        match definition {
            Definition::Struct(of) => {
                record! { kind: "struct", label: short_name(name), magic: magic, steps: self.list(&place, &of.fields) }
            }
            Definition::Enum(of) => self.enumeration(&place, of, magic),
        }
    }

    fn enumeration(&mut self, place: &Place<'_>, of: &Enum, magic: Option<Lua>) -> Lua {
        let case = |this: &mut Self, label, doc| {
            let stands_alone = of.is_framed() && this.uses[short_name(label)] == 1;
            let place = this.fields.place(Some(place).filter(|_| !stands_alone), label, doc);
            (of.is_framed().then(|| this.fields.add(&place, "none")), place)
        };
        let variants = of.labelled_variants().into_iter().map(|(label, variant)| {
            let (field, place) = case(self, label, &variant.doc[..]);
            (
                variant.id.into(),
                record! { label: label, field: field, is_extensible: variant.extensible, steps: self.list(&place, &variant.fields) },
            )
        });
        let variants = Lua::map(variants);
        let other = of.other.as_ref().map(|other| {
            let (field, place) = case(self, &other.name[..], &other.doc[..]);
            let steps = self.list(&place, of.other_body().as_slice());
            record! { label: &other.name[..], field: field, steps: steps, least: other.holds.min(), most: other.holds.max() }
        });
        // That of the value which a missing field has, if its schema records none.
        let empty = of.variants.iter().min_by_key(|it| !it.fields.is_empty()).map(|it| it.id);
        match &of.envelope {
            Envelope::Tag(tag) => {
                record! { kind: "enum", magic: magic, tag: int(*tag), empty_tag: empty, variants: variants, other: other }
            }
            Envelope::Frame(header) => {
                let covers = header.length_field().map(|length| match length.covers {
                    Covers::Body => "body",
                    Covers::Rest => "rest",
                    Covers::Frame => "frame",
                });
                let (header, least) = match header {
                    Header::Pair(pair) => (
                        record! { steps: self.list(place, &Struct::of_dialect(*pair).fields) },
                        pair.least_size(),
                    ),
                    Header::Struct(own) => {
                        let steps = steps(self.schema.fields_of(&own.name));
                        (Lua::text(&own.name), self.schema.size_of_steps(&steps).min)
                    }
                };
                record! { kind: "frame", header: header, least_header: least, empty_tag: empty, covers: covers, variants: variants, other: other }
            }
        }
    }

    fn list(&mut self, owner: &Place<'_>, fields: &[Field]) -> Lua {
        let places: Vec<Place<'_>> = fields
            .iter()
            .map(|field| self.fields.place(Some(owner), &field.name, &field.doc))
            .collect();
        self.steps(&steps(fields), &places)
    }

    fn steps(&mut self, steps: &[Step<'_>], places: &[Place<'_>]) -> Lua {
        Lua::list(steps.iter().filter_map(|step| self.step(step, places)))
    }

    fn step(&mut self, step: &Step<'_>, places: &[Place<'_>]) -> Option<Lua> {
        Some(match step {
            Step::Value(of) => {
                let ty = self.ty(of.field.value_type(), &places[of.at]);
                record! { kind: "value", at: of.at, name: name(of), mark: mark(of), type: ty }
            }
            Step::Bits(group) => self.bit_group(group, places),
            Step::Magic(of) => {
                record! { kind: "magic", name: name(of), bytes: Lua::bytes(&of.field.magic) }
            }
            Step::Pad(of, size) => record! { kind: "pad", name: name(of), size: *size },
            Step::Length { source, .. } => record! { kind: "length", source: source.at },
            Step::Sized(of, prefix, inner) => record! {
                kind: "sized", name: name(of), int: int(prefix.int), plus: prefix.plus, steps: self.steps(inner, places),
                field: self.fields.add(&places[of.at].part("size"), "uint32"), is_extensible: of.field.extensible,
            },
            Step::When { of, source, condition, steps } => record! {
                kind: "when", name: name(of), source: source.at, test: condition.test.sign(),
                value: Lua::bytes(&condition.value.to_le_bytes()), steps: self.steps(steps, places),
            },
            Step::Trailing(members, steps) => {
                let members = Lua::list(members.iter().map(|of| self.missing(of, &places[of.at])));
                record! { kind: "trailing", members: members, steps: self.steps(steps, places) }
            }
            Step::OpenEnd(_) => return None,
        })
    }

    /// The value of a `default` field that is missing. Without `bytes`, it is empty.
    fn missing(&mut self, of: &FieldAt<'_>, place: &Place<'_>) -> Lua {
        const MAX_SHOWN: usize = 60;
        let (field, mut shown) = (of.field, of.field.missing.to_string());
        if let Some((end, _)) = shown.char_indices().nth(MAX_SHOWN) {
            shown.replace_range(end.., "...");
        }
        let bytes = field.default_bytes.as_ref().map(|bytes| Lua::bytes(&bytes.0));
        let number = Some(self.schema.missing_number(field)).filter(|&number| number != 0);
        record! {
            at: of.at, name: name(of), shown: &shown[..], number: number.map(|it| Lua::bytes(&it.to_le_bytes())),
            type: bytes.is_some().then(|| self.ty(&field.ty, place)), bytes: bytes,
        }
    }

    fn bit_group(&mut self, group: &BitGroup<'_>, places: &[Place<'_>]) -> Lua {
        let members = group.fields.iter().map(|(of, place)| record! {
            at: of.at, name: name(of), mark: mark(of), lowest: place.shift(group.endian), width: place.width,
            is_signed: of.is_signed(), type: self.ty(&of.field.ty, &places[of.at]),
        });
        record! { kind: "bits", size: group.size, is_big: group.endian == Endian::Big, members: Lua::list(members) }
    }

    fn ty(&mut self, ty: &Type, place: &Place<'_>) -> Lua {
        match ty {
            Type::Scalar(scalar) => self.scalar(scalar, place),
            Type::Text(text) => self.text(*text, place),
            Type::Collection(collection) => self.collection(collection, place),
            Type::Array(array) => {
                let (items, count_field) =
                    (self.items(&array.item, place), array.count.map(|_| self.count_field(place)));
                record! { kind: "array", length: array.len, prefix: array.count.map(prefix), count_field: count_field, items: items }
            }
            Type::Option { flag, item } => {
                let (flag, null) = match flag {
                    Flag::Bool(flag) => (Some(int(*flag)), None),
                    Flag::Null | Flag::When => (None, item.null().map(int)),
                };
                record! { kind: "option", flag: flag, null: null, item: self.ty(item, place) }
            }
            Type::Tuple(items) => {
                let labels: Vec<String> = (0..items.len()).map(|index| index.to_string()).collect();
                self.tuple(items, &labels, place)
            }
            Type::Boxed(item) => record! { kind: "boxed", item: self.ty(item, place) },
            Type::Named(name) => {
                let tag = self.schema.definitions[name]
                    .as_enum()
                    .filter(|of| !of.is_framed())
                    .map(|of| of.envelope.id().ty);
                let field = match tag {
                    Some(tag) => self.fields.add_with_names(place, int_kind(tag), Some(name)),
                    None => self.fields.add(place, "none"),
                };
                record! { kind: "named", name: &name[..], field: field }
            }
        }
    }

    fn tuple(&mut self, items: &[Type], labels: &[impl AsRef<str>], place: &Place<'_>) -> Lua {
        let part = |(item, label): (_, &str)| record! { name: label, type: self.ty(item, &place.part(label)) };
        let parts = Lua::list(items.iter().zip(labels.iter().map(AsRef::as_ref)).map(part));
        record! { kind: "tuple", parts: parts, field: self.fields.add(place, "none") }
    }

    fn scalar(&mut self, scalar: &Scalar, place: &Place<'_>) -> Lua {
        let mut field = |kind| self.fields.add(place, kind);
        match *scalar {
            Scalar::Int(of) => record! { kind: "int", int: int(of), field: field(int_kind(of.ty)) },
            Scalar::Float(float) => record! {
                kind: "float", size: float.size, is_little: float.endian == Endian::Little,
                field: field(if float.size == 4 { "float" } else { "double" }),
            },
            Scalar::Bool(flag) => record! { kind: "bool", int: int(flag), field: field("bool") },
            Scalar::Bit => record! { kind: "bit", field: field("bool") },
            Scalar::Char(char) => {
                let encoding = match char {
                    Char::Utf16(endian) => utf16(endian),
                    Char::Utf8 => "utf8",
                    Char::DarkRift => "dark_rift",
                };
                record! { kind: "char", encoding: encoding, field: field("string") }
            }
            Scalar::Guid(order) => {
                let places = order.swap(std::array::from_fn(|at| at as u8));
                record! { kind: "guid", order: Lua::list(places.map(Lua::from)), field: field("string") }
            }
            Scalar::Opaque(_) => unreachable!("a generator refuses opaque types"),
        }
    }

    fn text(&mut self, text: Text, place: &Place<'_>) -> Lua {
        let (kind, encoding) = match text.encoding {
            Encoding::Utf8 => ("text", "utf8"),
            Encoding::Utf16(endian) => ("text", utf16(endian)),
            Encoding::FString(endian) => ("fstring", utf16(endian)),
            Encoding::Narrow(narrow) => ("text", narrow.name()),
        };
        if let Encoding::Narrow(page @ Narrow::CodePage(_)) = text.encoding {
            self.code_pages.insert(page.name(), page);
        }
        let (ending, size) = match text.length {
            Length::Prefix(_) => ("prefix", None),
            Length::WithNul(_) => ("with_nul", None),
            Length::Units(_) => ("units", None),
            Length::Nul | Length::Nul32 => ("nul", None),
            Length::Fixed(size) => ("fixed", Some(size)),
            Length::From => ("from", None),
        };
        let length_field =
            text.length.prefix().map(|_| self.fields.add(&place.part("length"), "int32"));
        record! {
            kind: kind, encoding: encoding, ending: ending, prefix: text.length.prefix().map(prefix), size: size,
            unit: text.encoding.unit_size(), terminator: text.terminator_size(), max: text.max,
            field: self.fields.add(place, "string"), length_field: length_field,
        }
    }

    fn collection(&mut self, of: &Collection, place: &Place<'_>) -> Lua {
        let (ending, last_byte, flag) = match of.count {
            Count::Prefix(_) => ("prefix", None, None),
            Count::Rest => ("rest", None, None),
            Count::Until(byte) => ("until", Some(byte), None),
            Count::Flagged(flag) => ("flagged", None, Some(int(flag))),
            Count::From => ("from", None, None),
        };
        let items = match &of.parts[..] {
            [item] if of.key().is_none() && last_byte.is_none() && flag.is_none() => {
                self.items(item, place)
            }
            [item] => self.ty(item, place),
            parts => self.tuple(parts, &["key", "value"], place),
        };
        record! {
            kind: "collection", ending: ending, prefix: of.count.prefix().map(prefix), last_byte: last_byte, flag: flag,
            max: of.max, has_keys: of.key().is_some(), is_map: of.is_map(), items: items,
            count_field: of.count.prefix().map(|_| self.count_field(place)),
        }
    }

    /// For items whose count is known before they are read. Bytes are then one field.
    fn items(&mut self, item: &Type, place: &Place<'_>) -> Lua {
        match *item == Type::BYTE {
            true => record! { kind: "bytes", field: self.fields.add(place, "bytes") },
            false => self.ty(item, place),
        }
    }

    fn count_field(&mut self, place: &Place<'_>) -> usize {
        self.fields.add(&place.part("count"), "uint32")
    }
}

fn name<'a>(of: &FieldAt<'a>) -> &'a str {
    &of.field.name
}

fn mark(of: &FieldAt<'_>) -> Option<&'static str> {
    of.field.mark.map(|mark| if mark == Mark::Id { "id" } else { "length" })
}

fn int(Int { ty, form }: Int) -> Lua {
    let form = match form {
        IntForm::Fixed(Endian::Little) => "little",
        IntForm::Fixed(Endian::Big) => "big",
        IntForm::Var => "var",
        IntForm::ZigZag => "zigzag",
        IntForm::Mirror => "mirror",
    };
    record! { size: ty.size, is_signed: ty.is_signed, form: form }
}

fn prefix(prefix: Prefix) -> Lua {
    record! { int: int(prefix.int), is_nullable: prefix.is_nullable }
}

fn utf16(endian: Endian) -> &'static str {
    if endian == Endian::Big { "utf16be" } else { "utf16le" }
}

/// Wireshark has no integers of 128 bits.
fn int_kind(ty: IntType) -> &'static str {
    match (ty.size, ty.is_signed) {
        (..=4, false) => "uint32",
        (..=4, true) => "int32",
        (..=8, false) => "uint64",
        (..=8, true) => "int64",
        _ => "string",
    }
}
