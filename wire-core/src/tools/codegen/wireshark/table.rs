//! The schema as the table that the files in `interpreter/` run.

use super::fields::{FieldPath, Fields};
use super::lua::{Lua, record};
use super::{code_pages, routes};
use crate::describe::{
    Action, BitGroup, Char, Collection, Count, Covers, Definition, Encoding, Enum, Envelope, Expr,
    Field, FieldAt, Filler, Flag, FloatForm, Formula, HeaderRole, Int, IntForm, IntType, Length,
    Missing, Prefix, Scalar, Step, Text, Type, Value, id_in_words, short_name,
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
        let path = self.fields.path(
            None,
            if is_clear { short_name(name) } else { name },
            definition.doc(),
        );
        if self.schema.is_datagram(name) {
            let ty = self.ty(&Type::Named(name.into()), &path);
            self.datagrams.push((name.into(), record! { label: short_name(name), type: ty }));
        }
        match definition {
            Definition::Struct(of) => {
                record! { kind: "struct", label: short_name(name), filler: of.filler().map(filler), steps: self.list(&path, &of.fields) }
            }
            Definition::Enum(of) => self.enumeration(&path, of),
        }
    }

    fn enumeration(&mut self, path: &FieldPath<'_>, of: &Enum) -> Lua {
        let case = |this: &mut Self, label, doc| {
            let stands_alone = of.is_framed() && this.uses[short_name(label)] == 1;
            let path = this.fields.path(Some(path).filter(|_| !stands_alone), label, doc);
            (of.is_framed().then(|| this.fields.add(&path, "none")), path)
        };
        let variants = of.labelled_variants().into_iter().map(|(label, variant)| {
            let (field, path) = case(self, label, &variant.doc[..]);
            (
                id_key(variant.id),
                record! { label: label, field: field, is_extensible: variant.extensible, steps: self.list(&path, &variant.fields) },
            )
        });
        let variants = Lua::map(variants);
        let other = of.other.as_ref().map(|other| {
            let (field, path) = case(self, &other.name[..], &other.doc[..]);
            let steps = self.list(&path, of.other_body().as_slice());
            record! { label: &other.name[..], field: field, steps: steps, size: other.holds.size, is_signed: other.holds.is_signed }
        });
        // That of the value which a missing field has, if its schema records none.
        let empty = of.empty_candidates().first().map(|(_, variant)| id_key(variant.id));
        match &of.envelope {
            Envelope::Tag(tag) => {
                record! { kind: "enum", filler: of.filler().map(filler), tag: int(*tag), empty_tag: empty, variants: variants, other: other }
            }
            Envelope::Frame(header) => {
                let covers = header.length_field().map(|length| match length.covers {
                    Covers::Body => "body",
                    Covers::Rest => "rest",
                    Covers::Frame => "frame",
                });
                let offset = header
                    .length_field()
                    .map(|length| i64::from(length.offset))
                    .filter(|&offset| offset != 0);
                let keep_alive_size = header.keep_alive_size();
                // A header with a name is among the types, and has its Wireshark fields there.
                let header = header.name.as_deref().map_or_else(
                    || record! { steps: self.list(path, &header.layout.fields) },
                    Lua::text,
                );
                record! {
                    kind: "frame", header: header, empty_tag: empty, covers: covers, offset: offset,
                    keep_alive_size: keep_alive_size, variants: variants, other: other,
                }
            }
        }
    }

    fn list(&mut self, owner: &FieldPath<'_>, fields: &[Field]) -> Lua {
        let paths: Vec<FieldPath<'_>> = fields
            .iter()
            .map(|field| self.fields.path(Some(owner), &field.name, &field.doc))
            .collect();
        self.steps(&self.schema.steps(fields), &paths)
    }

    fn steps(&mut self, steps: &[Step<'_>], paths: &[FieldPath<'_>]) -> Lua {
        Lua::list(steps.iter().filter_map(|step| self.step(step, paths)))
    }

    fn step(
        &mut self,
        &Step { of, ref action, .. }: &Step<'_>,
        paths: &[FieldPath<'_>],
    ) -> Option<Lua> {
        let (name, path) = (of.name, &paths[of.at]);
        Some(match action {
            Action::Value { count, tag } => record! {
                kind: "value", at: of.at, name: name, role: role(of), count: count.as_ref().map(formula), tag: tag.as_ref().map(formula),
                type: self.ty(of.value_type(), path),
            },
            Action::Filler(bytes) => record! { kind: "filler", name: name, filler: filler(*bytes) },
            Action::Bits(group) => self.bit_group(group, paths),
            Action::Window { prefix, skips_rest, steps } => record! {
                kind: "window", name: name, int: int(prefix.int), plus: prefix.plus, steps: self.steps(steps, paths),
                field: self.fields.add(&path.part("size"), "uint32"), skips_rest: *skips_rest,
            },
            Action::If(condition, steps) => {
                record! { kind: "when", name: name, condition: formula(condition), steps: self.steps(steps, paths) }
            }
            Action::Trailing(members, _, steps) => {
                let members =
                    Lua::list(members.iter().map(|&it| self.missing(it, &paths[it.of.at])));
                record! { kind: "trailing", members: members, steps: self.steps(steps, paths) }
            }
            Action::NotEmpty(steps) => record! { kind: "group", steps: self.steps(steps, paths) },
            Action::OpenEnd => return None,
        })
    }

    fn missing(&mut self, Missing { of, value, bytes }: Missing<'_>, path: &FieldPath<'_>) -> Lua {
        const MAX_SHOWN: usize = 60;
        let mut shown = value.to_string();
        if let Some((end, _)) = shown.char_indices().nth(MAX_SHOWN) {
            shown.replace_range(end.., "...");
        }
        record! {
            at: of.at, name: of.name, shown: &shown[..], known: self.known(of.ty, value),
            type: bytes.map(|_| self.ty(of.ty, path)), bytes: bytes.map(Lua::bytes),
        }
    }

    /// What an expression can know of a `value`.
    fn known(&self, ty: &Type, value: &Value) -> Option<Lua> {
        let ty = if let Type::Option { item, .. } = ty { item } else { ty };
        if let Some(number) = self.schema.number_in(ty, value) {
            return Some(expr(&Expr::Number(number)));
        }
        let fields = self.schema.fields_of(ty.as_named()?).iter().zip(value.parts()).enumerate();
        let known = fields
            .filter_map(|(at, (field, part))| Some((at.into(), self.known(&field.ty, part)?)));
        Some(record! { kind: "fields", fields: Lua::map(known) })
    }

    fn bit_group(&mut self, group: &BitGroup<'_>, paths: &[FieldPath<'_>]) -> Lua {
        let members = group.fields.iter().map(|(of, bits)| record! {
            at: of.at, name: of.name, role: role(*of), lowest: bits.shift(group.endian), width: bits.width,
            is_signed: of.is_signed(), type: self.ty(of.value_type(), &paths[of.at]),
        });
        record! { kind: "bits", size: group.size, is_joined: group.is_joined, is_big: group.endian == Endian::Big, members: Lua::list(members) }
    }

    fn ty(&mut self, ty: &Type, path: &FieldPath<'_>) -> Lua {
        match ty {
            Type::Scalar(scalar) => self.scalar(scalar, path),
            Type::Text(text) => self.text(*text, path),
            Type::Collection(collection) => self.collection(collection, path),
            Type::Array(array) => {
                let (items, count_field) =
                    (self.items(&array.item, path), array.count.map(|_| self.count_field(path)));
                record! { kind: "array", length: array.len, prefix: array.count.map(prefix), count_field: count_field, items: items }
            }
            Type::Option { flag, item } => {
                let (null, none) = flag.null(item).unzip();
                let flag = if let Flag::Bool(flag) = *flag { Some(int(flag)) } else { None };
                record! { kind: "option", flag: flag, null: null.map(int), none: none, item: self.ty(item, path) }
            }
            Type::Tuple(items) => {
                let labels: Vec<String> = (0..items.len()).map(|index| index.to_string()).collect();
                self.tuple(items, &labels, path)
            }
            Type::Untagged(item) => record! { kind: "untagged", item: self.ty(item, path) },
            Type::Boxed(item) => record! { kind: "boxed", item: self.ty(item, path) },
            Type::Named(name) => {
                let tag = self.schema.definitions[name]
                    .as_enum()
                    .filter(|of| !of.is_framed())
                    .map(|of| of.envelope.id().ty);
                let field = match tag {
                    // Wireshark takes the keys of such names as Lua's numbers.
                    Some(tag) => self.fields.add_with_names(
                        path,
                        int_kind(tag),
                        (tag.size <= 4).then_some(name),
                    ),
                    None => self.fields.add(path, "none"),
                };
                record! { kind: "named", name: &name[..], field: field }
            }
        }
    }

    fn tuple(&mut self, items: &[Type], labels: &[impl AsRef<str>], path: &FieldPath<'_>) -> Lua {
        let part = |(item, label): (_, &str)| record! { name: label, type: self.ty(item, &path.part(label)) };
        let parts = Lua::list(items.iter().zip(labels.iter().map(AsRef::as_ref)).map(part));
        record! { kind: "tuple", parts: parts, field: self.fields.add(path, "none") }
    }

    fn scalar(&mut self, scalar: &Scalar, path: &FieldPath<'_>) -> Lua {
        let mut field = |kind| self.fields.add(path, kind);
        match *scalar {
            Scalar::Int(of) => record! { kind: "int", int: int(of), field: field(int_kind(of.ty)) },
            Scalar::Float(float) => {
                let field = field(if float.size == 4 { "float" } else { "double" });
                match float.form {
                    FloatForm::Ieee(endian) => {
                        record! { kind: "float", size: float.size, is_little: endian == Endian::Little, field: field }
                    }
                    FloatForm::Scaled(scale) => {
                        record! { kind: "scaled", size: float.size, int: int(scale.int), factor: scale.factor, field: field }
                    }
                }
            }
            Scalar::Bool(flag) => record! { kind: "bool", int: int(flag), field: field("bool") },
            Scalar::Bit => record! { kind: "bit", field: field("bool") },
            Scalar::Char(char) => {
                let (encoding, prefix) = match char {
                    Char::Utf16(endian) => (utf16(endian), None),
                    Char::Utf8 => ("utf8", None),
                    Char::Prefixed(prefix) => (utf16(Endian::Little), Some(int(prefix))),
                };
                record! { kind: "char", encoding: encoding, prefix: prefix, field: field("string") }
            }
            Scalar::Guid(order) => {
                let positions = order.swap(std::array::from_fn(|at| at as u8));
                record! { kind: "guid", order: Lua::list(positions.map(Lua::from)), field: field("string") }
            }
            Scalar::Opaque(_) => unreachable!("a generator refuses opaque types"),
        }
    }

    fn text(&mut self, text: Text, path: &FieldPath<'_>) -> Lua {
        let (kind, encoding) = match text.encoding {
            Encoding::Utf8 => ("text", "utf8"),
            Encoding::Utf16(endian) => ("text", utf16(endian)),
            Encoding::FString(endian) => ("fstring", utf16(endian)),
            Encoding::Narrow(narrow) => ("text", narrow.name()),
        };
        if let Encoding::Narrow(page @ (Narrow::CodePage(_) | Narrow::Windows1252)) = text.encoding
        {
            self.code_pages.insert(page.name(), page);
        }
        let (ending, size) = match text.length {
            Length::Prefix(_) => ("prefix", None),
            Length::WithNul(_) => ("with_nul", None),
            Length::Units(_) => ("units", None),
            Length::Nul | Length::Nul32 => ("nul", None),
            Length::Fixed(size) => ("fixed", Some(size)),
            Length::From => ("from", None),
            Length::Rest => ("rest", None),
        };
        let length_field =
            text.length.prefix().map(|_| self.fields.add(&path.part("length"), "int32"));
        record! {
            kind: kind, encoding: encoding, ending: ending, prefix: text.length.prefix().map(prefix), size: size,
            unit: text.encoding.unit_size(), terminator: text.terminator_size(), max: text.max, is_lossy: text.lossy,
            field: self.fields.add(path, "string"), length_field: length_field,
        }
    }

    fn collection(&mut self, of: &Collection, path: &FieldPath<'_>) -> Lua {
        let (ending, terminator, flag) = match of.count {
            Count::Prefix(_) => ("prefix", None, None),
            Count::Rest => ("rest", None, None),
            Count::Until(end) => ("until", Some(Lua::bytes(end.bytes())), None),
            Count::Flagged(flag) => ("flagged", None, Some(int(flag))),
            Count::From => ("from", None, None),
        };
        let items = match &of.parts[..] {
            [item] if of.key().is_none() && terminator.is_none() && flag.is_none() => {
                self.items(item, path)
            }
            [item] => self.ty(item, path),
            parts => self.tuple(parts, &["key", "value"], path),
        };
        record! {
            kind: "collection", ending: ending, prefix: of.count.prefix().map(prefix), terminator: terminator, flag: flag,
            max: of.max, has_keys: of.key().is_some(), is_map: of.is_map(), items: items,
            count_field: of.count.prefix().map(|_| self.count_field(path)),
        }
    }

    /// For items whose count is known before they are read. Bytes are then one field.
    fn items(&mut self, item: &Type, path: &FieldPath<'_>) -> Lua {
        match *item == Type::BYTE {
            true => record! { kind: "bytes", field: self.fields.add(path, "bytes") },
            false => self.ty(item, path),
        }
    }

    fn count_field(&mut self, path: &FieldPath<'_>) -> usize {
        self.fields.add(&path.part("count"), "uint32")
    }
}

/// As `integers.key` makes it: text for a number that Lua 5.2 cannot hold exactly.
fn id_key(id: i128) -> Lua {
    if id.unsigned_abs() < 1 << 53 { (id as i64).into() } else { Lua::text(&id_in_words(id)) }
}

fn role(of: FieldAt<'_>) -> Option<&'static str> {
    of.role.map(|role| if role == HeaderRole::Id { "id" } else { "length" })
}

fn filler(filler: Filler<'_>) -> Lua {
    record! { size: filler.size, checked: filler.checked.map(Lua::bytes), label: filler.label() }
}

fn formula(of: &Formula<'_>) -> Lua {
    record! { expression: expr(&of.expr), text: &of.text[..] }
}

fn expr(of: &Expr<'_>) -> Lua {
    let positions = |path: &[FieldAt<'_>]| Lua::list(path.iter().map(|field| field.at.into()));
    match of {
        Expr::Field(path) => record! { kind: "field", path: positions(path) },
        Expr::Present(path) => record! { kind: "present", path: positions(path) },
        Expr::Narrow(inner) => record! { kind: "narrow", inner: expr(inner) },
        Expr::OrZero { test, number } => {
            record! { kind: "or_zero", test: expr(test), inner: expr(number) }
        }
        Expr::Number(number) => {
            record! { kind: "number", bytes: Lua::bytes(&number.to_le_bytes()) }
        }
        Expr::Not(inner) => record! { kind: "negation", inner: expr(inner) },
        Expr::Binary(left, operator, right) => {
            record! { kind: "binary", left: expr(left), operator: operator.sign(), right: expr(right) }
        }
    }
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
