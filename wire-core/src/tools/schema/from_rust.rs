//! Turns what Rust types say of themselves into a schema.

use super::{Error, Problem, Schema};
use crate::describe::{
    Definition, Describer, Draft, Enum, Envelope, HeaderLayout, Scalar, Struct, Type,
};
use crate::dialect::{BaseData, Dialect, Endian, Format, Scale};
use crate::{Codec, Encode};
use std::any::type_name;
use std::collections::BTreeMap;

impl Schema {
    /// The schema of the struct or enum `T` and of every named type in it, under the default dialect.
    /// To start from several types, give a tuple of them. [`Codec::schema`] is for other dialects.
    pub fn of<T: Encode + ?Sized>() -> Result<Self, Error> {
        Codec::<BaseData>::new().schema::<T>()
    }
}

impl<D: Dialect> Codec<D> {
    /// As [`Schema::of`]. It needs the `schema` feature.
    pub fn schema<T: Encode + ?Sized>(&self) -> Result<Schema, Error> {
        let mut describer = Describer::new();
        let root = T::describe::<D>(&mut describer).0;
        require_named(&root, type_name::<T>()).map_err(|problem| Error::new([problem]))?;
        Error::unless_empty(describer.refusals.into_iter().map(Problem::new).collect())?;
        resolve(describer.drafts, &root, D::FORMAT)
    }
}

fn resolve(mut drafts: Vec<Draft>, root: &Type, format: Format) -> Result<Schema, Error> {
    let described =
        drafts.iter_mut().map(|draft| draft.definition.take().expect("all are described"));
    let mut definitions: Vec<Definition> = described.collect();
    flatten_messages(&mut definitions);
    simplify_headers(&mut definitions);
    let same_as = merge_equal_layouts(&drafts, &mut definitions);
    let used = reachable(root, &definitions, &same_as);

    let names: BTreeMap<usize, String> =
        used.iter().map(|&index| (index, name(&drafts, &used, index, format))).collect();
    let (mut owners, mut problems) = (BTreeMap::new(), Vec::new());
    for (&index, name) in &names {
        if let Some(earlier) = owners.insert(name, index) {
            let [earlier, later] = [earlier, index]
                .map(|at| format!("`{}` ({})", drafts[at].rust_name, drafts[at].place));
            let advice = "give one of them `#[wire(name = \"...\")]`";
            problems.push(Problem::new(format!(
                "{earlier} and {later} are both named `{name}`: {advice}"
            )));
        }
    }
    Error::unless_empty(problems)?;

    let named = names.iter().map(|(&index, name)| {
        let mut definition = definitions[index].clone();
        definition.rename(&mut |name| *name = names[&index_of(name)].clone());
        // A framed struct.
        if let Definition::Enum(Enum { variants, doc, .. }) = &mut definition
            && let [message] = &mut variants[..]
            && message.name.is_empty()
        {
            (message.name, message.doc) = (name.clone(), doc.clone());
        }
        (name.clone(), definition)
    });
    let roots = root.named_types().map(|draft| names[&same_as[index_of(draft)]].clone());
    Schema::new(named.collect(), Some(roots.collect())).map_err(Error::new)
}

/// A schema holds only named types, so anything else at its root would leave no trace in it.
fn require_named(root: &Type, rust_name: &str) -> Result<(), Problem> {
    match root {
        Type::Named(_) => Ok(()),
        Type::Boxed(root) | Type::Untagged(root) => require_named(root, rust_name),
        Type::Tuple(roots) => roots.iter().try_for_each(|root| require_named(root, rust_name)),
        Type::Scalar(Scalar::Opaque(name)) => {
            Err(Problem::new(format!("`{name}` does not describe itself")))
        }
        Type::Scalar(_)
        | Type::Text(_)
        | Type::Collection(_)
        | Type::Array(_)
        | Type::Option { .. } => Err(Problem::new(format!(
            "a schema of `{rust_name}` would leave out the part that has no name: wrap it in a struct that derives `Wire`"
        ))),
    }
}

fn index_of(draft_name: &str) -> usize {
    draft_name.parse().expect("a draft is named by its index")
}

/// Gives a message that only wraps a struct, `Login(Login)`, that struct's fields.
fn flatten_messages(definitions: &mut [Definition]) {
    let originals = definitions.to_vec();
    for definition in definitions {
        let Definition::Enum(Enum { envelope: Envelope::Frame(_), variants, .. }) = definition
        else {
            continue;
        };
        for variant in variants {
            if let [field] = &variant.fields[..]
                && let ("0", None, Type::Named(name)) = (&field.name[..], &field.default, &field.ty)
                && !field.has_layout_keys()
                && let Definition::Struct(Struct { doc, magic, route, fields }) =
                    &originals[index_of(name)]
                && magic.is_empty()
                && route.is_any()
                && !originals[index_of(name)].is_header()
            {
                variant.fields.clone_from(fields);
                if variant.doc.is_empty() {
                    variant.doc.clone_from(doc);
                }
            }
        }
    }
}

/// Replaces a header struct that a dialect could have, so that equal bytes get equal schemas.
fn simplify_headers(definitions: &mut [Definition]) {
    for at in 0..definitions.len() {
        if let Some(header) = definitions[at].header_name()
            && let Definition::Struct(of) = &definitions[index_of(header)]
            && let (Some(pair), Definition::Enum(frames)) = (of.as_pair(), &mut definitions[at])
        {
            frames.envelope = Envelope::Frame(HeaderLayout::of_pair(pair));
        }
    }
}

fn is_same_type(one: &Draft, other: &Draft) -> bool {
    (one.rust_name, one.place) == (other.rust_name, other.place)
}

/// Makes one definition of a type that has the same layout in two dialects. Returns the index that
/// stands for each draft.
fn merge_equal_layouts(drafts: &[Draft], definitions: &mut [Definition]) -> Vec<usize> {
    let first_of = |index: usize, is_like: &dyn Fn(usize) -> bool| {
        (0..index).find(|&at| is_like(at)).unwrap_or(index)
    };
    // Start with all of a type's drafts as one, and split them until no more differ.
    let mut same_as: Vec<usize> = (0..drafts.len())
        .map(|index| first_of(index, &|at| is_same_type(&drafts[at], &drafts[index])))
        .collect();
    loop {
        let mut merged = definitions.to_vec();
        for definition in &mut merged {
            definition.rename(&mut |name| *name = same_as[index_of(name)].to_string());
        }
        let split: Vec<usize> = (0..drafts.len())
            .map(|index| {
                first_of(index, &|at| same_as[at] == same_as[index] && merged[at] == merged[index])
            })
            .collect();
        if split == same_as {
            definitions.swap_with_slice(&mut merged);
            return same_as;
        }
        same_as = split;
    }
}

fn reachable(root: &Type, definitions: &[Definition], same_as: &[usize]) -> Vec<usize> {
    let (mut used, mut unvisited) = (Vec::new(), Vec::from_iter(root.named_types()));
    while let Some(name) = unvisited.pop() {
        let index = same_as[index_of(name)];
        if !used.contains(&index) {
            used.push(index);
            unvisited.extend(definitions[index].named_types());
        }
    }
    used
}

/// `Page<u8>` is `PageOfU8`. If a type has several layouts, those of other dialects than the
/// schema's own end in the dialect's name.
fn name(drafts: &[Draft], used: &[usize], index: usize, format: Format) -> String {
    let draft = &drafts[index];
    let (path, arguments) = draft.rust_name.split_once('<').unwrap_or((draft.rust_name, ""));
    let mut name = String::from(draft.given_name.unwrap_or_else(|| last_segment(path)));
    let arguments = words(arguments);
    if !arguments.is_empty() {
        name = format!("{name}Of{arguments}");
    }
    let has_twin = used.iter().any(|&other| other != index && is_same_type(&drafts[other], draft));
    if has_twin && draft.format != format {
        name += &if let Some(Scale { int, factor }) =
            draft.format.scale().filter(|_| draft.place == "glam")
        {
            // Keys reach its components, so one dialect can have it in many scales.
            format!("Scaled{}By{factor}", words(&int.to_string())).replace('.', "_")
        } else if draft.format == format.endian(Endian::Big) {
            "BigEndian".into()
        } else if draft.format == format.int(draft.format.int) {
            format!("{:?}", draft.format.int)
        } else {
            words(draft.dialect_name)
        };
    }
    name
}

fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path).trim_start_matches("r#")
}

/// The names in Rust's spelling of some types, without modules or lifetimes, run together.
fn words(types: &str) -> String {
    let paths = types.split(['<', '>', '(', ')', '[', ']', ',', ';', ' ', '&']);
    let names = paths.filter(|path| !path.starts_with('\'')).map(last_segment);
    let capitalize = |name: &str| {
        let mut letters = name.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    names.map(capitalize).collect()
}
