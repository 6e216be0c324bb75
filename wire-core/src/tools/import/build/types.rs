//! From nested parts to the fields and the named types of a schema.

use super::conditions::Expr;
use super::layout::{Counted, Extent, Part, Shape};
use super::nesting::{Content, Nested};
use crate::describe::{
    Alias, Array, Char, Collection, CollectionKind, Count, Definition, Encoding, Enum, Envelope,
    Field, Flag, Float, FloatForm, Int, IntForm, IntType, Length, Operator, Route, Scalar,
    SizePrefix, Struct, Term, Text, Type, Variant,
};
use crate::dialect::{Endian, GuidOrder, Scale};
use crate::tools::import::interpret::Interpreter;
use crate::tools::import::names::{Class, Ty};
use crate::tools::import::source::Fault;
use crate::tools::schema::Overrides;
use heck::{ToSnakeCase, ToUpperCamelCase};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

/// The named types so far.
pub(super) struct Types<'a> {
    pub(super) interpreter: &'a Interpreter<'a>,
    /// The user's own formats for strings and lists.
    overrides: &'a Overrides,
    pub(super) definitions: BTreeMap<String, Definition>,
    /// Each name as Rust would spell it, since two that differ only in case would be one there.
    taken: HashSet<String>,
}

/// What a field refers to, or is referred to by.
struct Links<'n> {
    /// The names that lead to each part.
    paths: HashMap<usize, Vec<String>>,
    exprs: Vec<&'n Expr>,
}

pub(super) fn doc_of(class: &Class) -> String {
    match class.is_known() {
        true => format!("`{}`, from the game's engine or library.", class.full_name),
        false => format!("`{}`, from {}.", class.full_name, class.site().file.text.name),
    }
}

/// `wanted`, or that with a number after it, whichever `is_free` first.
pub(super) fn numbered(wanted: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let separator = if wanted.ends_with(|last: char| last.is_ascii_digit()) { "v" } else { "" };
    (1..)
        .map(
            |number| {
                if number == 1 { wanted.into() } else { format!("{wanted}{separator}{number}") }
            },
        )
        .find(|name| is_free(name))
        .unwrap_or_default()
}

impl<'a> Types<'a> {
    pub(super) fn new(
        interpreter: &'a Interpreter<'a>,
        overrides: &'a Overrides,
        reserved: &[&str],
    ) -> Self {
        Self {
            interpreter,
            overrides,
            definitions: BTreeMap::new(),
            taken: reserved.iter().map(|&name| name.into()).collect(),
        }
    }

    /// Gives the name of the type, which is that of an equal one if there is one.
    pub(super) fn define(&mut self, wanted: &str, definition: Definition) -> String {
        let is_equal = |old: &Definition| match (old, &definition) {
            (Definition::Struct(old), Definition::Struct(new)) => old.fields == new.fields,
            (Definition::Enum(old), Definition::Enum(new)) => {
                (&old.envelope, &old.variants) == (&new.envelope, &new.variants)
            }
            _ => false,
        };
        let name = numbered(wanted, |name| {
            self.definitions
                .get(name)
                .map_or(!self.taken.contains(&name.to_upper_camel_case()), is_equal)
        });
        self.taken.insert(name.to_upper_camel_case());
        self.definitions.entry(name.clone()).or_insert(definition);
        name
    }

    /// The types that `fields` refer to, directly or not.
    pub(super) fn needed_by<'f>(
        &self,
        fields: impl IntoIterator<Item = &'f Field>,
    ) -> BTreeMap<String, Definition> {
        let mut waiting: Vec<String> =
            fields.into_iter().flat_map(|field| field.ty.named_types()).map(Into::into).collect();
        let mut needed = BTreeMap::new();
        while let Some(name) = waiting.pop() {
            if !needed.contains_key(&name) {
                waiting.extend(self.definitions[&name].named_types().map(Into::into));
                needed.insert(name.clone(), self.definitions[&name].clone());
            }
        }
        needed
    }

    /// `owner` names the structs that C# has no name for, and `doc` says where they come from.
    pub(super) fn fields(
        &mut self,
        nested: &[Nested<'_>],
        owner: &str,
        doc: &str,
    ) -> Result<Vec<Field>, Fault> {
        let mut links = Links {
            paths: HashMap::new(),
            exprs: nested
                .iter()
                .flat_map(Nested::parts)
                .flat_map(|part| &part.conditions)
                .collect(),
        };
        self.linked_fields(nested, owner, doc, &mut links)
    }

    fn linked_fields(
        &mut self,
        nested: &[Nested<'_>],
        owner: &str,
        doc: &str,
        outer: &mut Links<'_>,
    ) -> Result<Vec<Field>, Fault> {
        let (mut fields, mut names): (Vec<Field>, _) = (Vec::new(), HashSet::new());
        let needs: Vec<Vec<usize>> = nested
            .iter()
            .map(|field| field.parts().into_iter().flat_map(Part::needs).collect())
            .collect();
        for (at, own) in nested.iter().enumerate() {
            let parts = own.parts();
            if let (Shape::Unused(size), Some(last), true) =
                (&parts[0].shape, fields.last_mut(), parts.len() == 1 && own.conditions.is_empty())
                && last.when.is_none()
                && last.pad.is_none()
                && last.default.is_none()
            {
                *last = last.clone().with_pad(*size);
                continue;
            }
            let next = nested
                .get(at + 1)
                .filter(|_| needs.get(at + 1).is_some_and(|ids| ids.contains(&parts[0].id)));
            let fallback = match (&parts[0].shape, next) {
                (Shape::Unused(_), _) => "reserved".into(),
                (Shape::Number(..), Some(next)) if next.conditions.is_empty() => {
                    format!("{}Count", next.name)
                }
                (Shape::Number(..), Some(next)) => {
                    format!("has{}", next.name.to_upper_camel_case())
                }
                (Shape::List(..), _) => "items".into(),
                _ => format!("field{at}"),
            };
            let is_vague = !own.name.contains(char::is_alphanumeric)
                || next.is_some_and(|next| next.name == own.name);
            let name = numbered(if is_vague { &fallback } else { &own.name }, |name| {
                names.insert(name.to_snake_case())
            });
            let mut field = match &own.content {
                Content::Part(part, items) => {
                    self.field(&name, part, items, (owner, doc), outer)?
                }
                Content::Struct(inner) => {
                    Field::new(&name, self.structure(own, inner, (owner, doc), outer)?)
                }
            };
            parts
                .iter()
                .for_each(|part| outer.paths.entry(part.id).or_default().insert(0, name.clone()));
            // A bool that says only whether the next field is there is that field's flag.
            let flag = at.checked_sub(1).map(|before| &nested[before]).and_then(|before| {
                match (&before.content, own.conditions) {
                    (
                        Content::Part(flag @ Part { shape: Shape::Number(_, int), .. }, _),
                        [earlier @ .., last],
                    ) if earlier == before.conditions => {
                        let is_true =
                            [0, 1].into_iter().all(|value| last.value(&|_| value) == Some(value))
                                && last.parts() == [flag.id];
                        let is_private = outer
                            .exprs
                            .iter()
                            .filter(|expr| expr.parts().contains(&flag.id))
                            .count()
                            == parts.len();
                        let is_unnamed =
                            before.name.is_empty()
                                || before.name == own.name
                                || flag.about.path.as_ref().is_some_and(|path| {
                                    path.start.is_none() || path.ty != Ty::Bool
                                });
                        let is_bool = fields.last().is_some_and(|last| {
                            matches!(last.ty.outermost(), Type::Scalar(Scalar::Bool(_)))
                                && last.pad.is_none()
                        });
                        (is_true && is_private && is_unnamed && is_bool && !field.has_layout_keys())
                            .then(|| Int { ty: IntType::unsigned(int.ty.size), ..*int })
                    }
                    _ => None,
                }
            });
            let conditions = &own.conditions[..own.conditions.len() - usize::from(flag.is_some())];
            if let Some(flag) = flag {
                fields.pop();
                field.ty =
                    Type::Option { flag: Flag::Bool(flag), item: field.ty.in_option().into() };
            }
            if let Some(condition) = conditions
                .iter()
                .map(|each| term(each, outer))
                .reduce(|one, other| one.joined(Operator::And, other))
            {
                field = field.with_condition(condition);
            }
            fields.push(if parts[0].may_be_missing && !matches!(own.content, Content::Struct(_) if parts.iter().any(|part| !part.may_be_missing)) { field.with_default() } else { field });
        }
        Ok(fields)
    }

    fn structure(
        &mut self,
        own: &Nested<'_>,
        inner: &[Nested<'_>],
        (owner, doc): (&str, &str),
        links: &mut Links<'_>,
    ) -> Result<Type, Fault> {
        let name = own.ty.class().map_or_else(
            || format!("{owner}{}", own.name.to_upper_camel_case()),
            |class| class.name.to_string(),
        );
        let doc = own.ty.class().map_or(doc.into(), |class| doc_of(class));
        let mut fields = self.linked_fields(inner, &name, &doc, links)?;
        fields.iter_mut().for_each(|field| field.default = None);
        Ok(Type::Named(self.define(&name, Definition::Struct(Struct::new(doc, fields)))))
    }

    /// The one type of the `items` of a list, or of what a size is before.
    fn only_field(
        &mut self,
        name: &str,
        items: &[Nested<'_>],
        place: (&str, &str),
    ) -> Result<Field, Fault> {
        self.as_field(name, items, place, true)
    }

    fn as_field(
        &mut self,
        name: &str,
        items: &[Nested<'_>],
        (owner, doc): (&str, &str),
        may_be_bare: bool,
    ) -> Result<Field, Fault> {
        let owner = format!("{owner}{}", name.to_upper_camel_case());
        let mut fields = self.fields(items, &owner, doc)?;
        Ok(match &fields[..] {
            [only] if may_be_bare && !only.has_layout_keys() => fields.remove(0),
            _ => Field::new(
                name,
                Type::Named(
                    self.define(&owner, Definition::Struct(Struct::new(doc.into(), fields))),
                ),
            ),
        })
    }

    fn field(
        &mut self,
        name: &str,
        part: &Part,
        items: &[Nested<'_>],
        place: (&str, &str),
        links: &Links<'_>,
    ) -> Result<Field, Fault> {
        let (ty, extent) = match &part.shape {
            Shape::Number(_, int) => return Ok(Field::new(name, self.number(part, *int, links))),
            Shape::Guid => {
                return Ok(Field::new(name, Type::Scalar(Scalar::Guid(GuidOrder::DotNet))));
            }
            &Shape::Unused(len) => {
                return Ok(Field::new(
                    name,
                    Type::Array(Array { len, count: None, item: Type::BYTE.into() }),
                ));
            }
            Shape::Sized(Extent::Prefix(counted), inner) => {
                let size =
                    SizePrefix { int: counted.prefix.int, plus: counted.prefix.is_nullable.into() };
                // One field of Rust has one byte order.
                let orders = |int: &Int| int.endian().zip(size.int.endian());
                let is_mixed = matches!(&inner[..], [Part { shape: Shape::Number(_, int), .. }] if orders(int).is_some_and(|(own, other)| own != other));
                let field = self.as_field(name, items, place, !is_mixed)?;
                return Ok(Field { name: name.into(), size: Some(size), ..field });
            }
            Shape::Sized(..)
            | Shape::Text(_, Extent::Unsent | Extent::Earlier(..))
            | Shape::List(Extent::Unsent | Extent::Nul | Extent::Earlier(..), ..) => {
                return Err(part.fault("the count or length of this is not written, so a reader cannot tell where it ends"));
            }
            Shape::Text(_, Extent::Char) => {
                return Ok(Field::new(name, Type::Scalar(Scalar::Char(Char::Utf8))));
            }
            Shape::Text(encoding, extent) => {
                (Type::Text(self.overrides.string(text(*encoding, extent))), extent)
            }
            Shape::List(extent, ..) => (self.list(name, part, extent, items, place)?, extent),
        };
        Ok(match extent {
            Extent::From(count) => Field::new(name, ty).with_length_from(term(count, links)),
            Extent::Prefix(Counted { has_minus_one: true, .. }) => {
                Field::new(name, Type::Option { flag: Flag::MinusOne, item: ty.into() })
            }
            _ => Field::new(name, ty),
        })
    }

    fn list(
        &mut self,
        name: &str,
        part: &Part,
        extent: &Extent,
        items: &[Nested<'_>],
        place: (&str, &str),
    ) -> Result<Type, Fault> {
        let (count, max) = match extent {
            Extent::Prefix(counted) => {
                (Count::Prefix(self.overrides.list_count(counted.prefix)), counted.max)
            }
            Extent::From(_) => (Count::From, None),
            &Extent::Marked(count) => (count, None),
            &Extent::Fixed(len) => {
                return Ok(Type::Array(Array {
                    len,
                    count: None,
                    item: self.only_field(name, items, place)?.ty.into(),
                }));
            }
            _ => (Count::Rest, None),
        };
        let mut items = items;
        if let [Nested { ty, content: Content::Struct(entry), .. }] = items
            && ty.external_name() == "KeyValuePair"
        {
            items = entry;
            let is_key = |key: &Nested<'_>| {
                key.name == "Key"
                    && matches!(key.content, Content::Part(Part { shape: Shape::Number(..) | Shape::Text(..) | Shape::Guid, about, .. }, _) if !matches!(about.ty, Ty::Float(_)))
            };
            let is_closed = |key: &Nested<'_>, value: &[Nested<'_>]| {
                value
                    .iter()
                    .flat_map(Nested::parts)
                    .all(|part| !part.needs().contains(&key.parts()[0].id))
            };
            if let [key, value @ ..] = &entry[..]
                && is_key(key)
                && !value.is_empty()
                && is_closed(key, value)
            {
                let parts = vec![
                    self.only_field(name, std::slice::from_ref(key), place)?.ty,
                    self.only_field(name, value, place)?.ty,
                ];
                return Ok(Type::Collection(Collection {
                    kind: CollectionKind::Map,
                    count,
                    max,
                    parts,
                }));
            }
        }
        let kind = if part.is_blob() { CollectionKind::Array } else { CollectionKind::List };
        // One field of Rust has one format for the counts of its lists.
        let is_mixed = matches!((extent, items), (Extent::Prefix(own), [Nested { content: Content::Part(Part { shape: Shape::List(Extent::Prefix(inner), ..), .. }, _), .. }]) if own.prefix != inner.prefix);
        Ok(Type::collection(kind, count, max, [self.as_field(name, items, place, !is_mixed)?.ty]))
    }

    fn number(&mut self, part: &Part, int: Int, links: &Links<'_>) -> Type {
        let (about, endian) = (&part.about, int.endian().unwrap_or(Endian::Little));
        // A bool or enum can only be compared with one of its values.
        let allows = |has: &dyn Fn(i128) -> bool| {
            links.exprs.iter().all(|expr| is_only_compared(expr, part.id, has))
        };
        let scalar = match (
            about.ty.without_null(),
            about.scale.and_then(|factor| Scale::new(int, tidy(factor)?)),
        ) {
            (&Ty::Float(size), Some(scale)) => {
                Scalar::Float(Float { size, form: FloatForm::Scaled(scale) })
            }
            (&Ty::Float(size), None) if about.scale.is_none() && int.fixed_size() == Some(size) => {
                Scalar::Float(Float { size, form: FloatForm::Ieee(endian) })
            }
            (Ty::Bool, _)
                if matches!(int.fixed_size(), Some(1 | 4))
                    && allows(&|value| value == 0 || value == 1) =>
            {
                Scalar::Bool(Int { ty: IntType::unsigned(int.ty.size), ..int })
            }
            (Ty::Char, _) if int.fixed_size() == Some(2) && allows(&|_| false) => {
                Scalar::Char(Char::Utf16(endian))
            }
            (Ty::Class(class, _), _) if class.full_name == "DarkRift.Bit" => Scalar::Bit,
            (ty, _) => match ty.as_enum().and_then(|class| self.plain_enum(class, int)) {
                Some((name, of)) if allows(&|value| of.has_tag(value)) => {
                    return Type::Named(self.define(&name, Definition::Enum(of)));
                }
                _ => Scalar::Int(int),
            },
        };
        Type::Scalar(scalar)
    }

    /// `None` for flags, and for an enum that a tag of this type cannot hold.
    fn plain_enum(&self, class: &Rc<Class>, tag: Int) -> Option<(String, Enum)> {
        let (values, mut variants) = (self.interpreter.enum_values(class), Vec::<Variant>::new());
        let tag = if tag.form == IntForm::Var && !tag.ty.is_signed {
            Int { ty: IntType::I32, ..tag }
        } else {
            tag
        };
        let mut names = HashSet::new();
        for member in class.ty().fields() {
            let id = *values.get(&member.name).filter(|&&id| tag.ty.has(id))?;
            names.insert(member.name.to_upper_camel_case()).then_some(())?;
            match variants.iter_mut().find(|earlier| earlier.id == id) {
                Some(earlier) => earlier
                    .aliases
                    .push(Alias { name: member.name.to_string(), doc: String::new() }),
                None => variants.push(Variant::new(
                    member.name.to_string(),
                    id,
                    String::new(),
                    Vec::new(),
                )),
            }
        }
        let is_flags = class.attribute("Flags").is_some()
            || variants.len() > 3 && variants.iter().all(|variant| variant.id.count_ones() <= 1);
        let of = Enum {
            doc: doc_of(class),
            magic: Vec::new(),
            route: Route::ANY,
            envelope: Envelope::Tag(tag),
            variants,
            other: None,
        };
        (!is_flags && tag.suits_a_tag() && !of.variants.is_empty() && class.damage().is_none())
            .then(|| (class.name.to_string(), of))
    }
}

/// `1 / 0.01f` is not quite 100.
fn tidy(factor: f64) -> Option<f64> {
    if factor.fract() == 0.0 { Some(factor) } else { format!("{factor:.5e}").parse().ok() }
}

fn is_only_compared(expr: &Expr, id: usize, has: &dyn Fn(i128) -> bool) -> bool {
    match expr {
        Expr::Binary(one, Operator::Equal | Operator::NotEqual, other)
            if **one == Expr::Part(id) =>
        {
            matches!(**other, Expr::Number(value) if has(value))
        }
        Expr::Binary(one, _, other) => {
            is_only_compared(one, id, has) && is_only_compared(other, id, has)
        }
        Expr::Not(inner) => is_only_compared(inner, id, has),
        other => *other != Expr::Part(id),
    }
}

fn term(expr: &Expr, links: &Links<'_>) -> Term {
    match expr {
        Expr::Part(id) => Term::field(
            &links.paths.get(id).map_or(vec![""], |path| path.iter().map(String::as_str).collect()),
        ),
        Expr::Number(number) => Term::number(*number),
        Expr::Not(inner) => term(inner, links).negated(),
        Expr::Binary(one, operator, other) => {
            term(one, links).joined(*operator, term(other, links))
        }
    }
}

fn text(encoding: Encoding, extent: &Extent) -> Text {
    let (length, max) = match *extent {
        Extent::Prefix(Counted { prefix, counts_nul: true, max, .. }) => {
            (Length::WithNul(prefix), max)
        }
        Extent::Prefix(Counted { prefix, counts_units: true, max, .. }) => {
            (Length::Units(prefix), max)
        }
        Extent::Prefix(Counted { prefix, max, .. }) => (Length::Prefix(prefix), max),
        Extent::From(_) => (Length::From, None),
        Extent::Fixed(size) => (Length::Fixed(size), None),
        Extent::Nul => (Length::Nul, None),
        Extent::Char | Extent::Marked(_) | Extent::Rest | Extent::Unsent | Extent::Earlier(..) => {
            (Length::Rest, None)
        }
    };
    Text { encoding, length, max, lossy: false }
}
