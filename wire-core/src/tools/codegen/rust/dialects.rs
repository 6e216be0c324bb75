//! The dialects of a generated file, and the keys that say where a type or field departs from them.

use super::settings::{self, Setting};
use crate::describe::words::DIALECTS;
use crate::describe::{Array, Count, Envelope, Field, Flag, Type, short_name};
use crate::dialect::{BoolWidth, Format};
use crate::tools::codegen::code::Code;
use crate::tools::schema::Schema;

/// No generated type has these names, so a file can import them. Adding to the list would rename
/// users' types, so any other dialect is named by its path.
pub(super) const RESERVED: [&str; 3] = ["BaseData", "Pdl", "ByteArray"];

/// The start of the name of each dialect that the file defines.
pub(super) const OWN: &str = "ProtocolDialect";

pub(super) struct Dialects {
    /// The choices of the file's main dialect.
    usual: Vec<Setting>,
    /// The built-in dialects that have no rule of their own for any of the types.
    bases: Vec<(&'static str, Format)>,
    used: Vec<Used>,
}

struct Used {
    name: String,
    format: Format,
    base: &'static str,
    changes: Vec<Setting>,
}

/// The keys of a type, and the format that its fields start from.
pub(super) struct TypeKeys {
    pub(super) keys: Vec<String>,
    pub(super) format: Format,
}

impl Dialects {
    pub(super) fn new(schema: &Schema) -> Self {
        let mut usual = schema.format.map_or(Vec::new(), settings::of_format);
        usual.extend(by_frequency(schema));
        let types = || schema.all_fields().flat_map(|(_, field)| field.ty.walk());
        let has_optional_list = types().any(|ty| {
            ty.is_option() && matches!(ty.outermost(), Type::Collection(_) | Type::Array(_))
        });
        let is_unity_type = |name: &String| matches!(short_name(name), "Vector2Int" | "Vector3Int");
        let has_copied_ints =
            types().any(Type::is_option) || schema.definitions.keys().any(is_unity_type);
        let suits = |(_, base): &(&str, Format)| {
            !(base.lacks_null_lists && has_optional_list || base.copies_ints() && has_copied_ints)
        };
        Self { usual, bases: DIALECTS.iter().copied().filter(suits).collect(), used: Vec::new() }
    }

    /// The keys of a struct or enum, unless it has a header that no dialect can have.
    pub(super) fn of_type(&mut self, envelope: Option<&Envelope>) -> Option<TypeKeys> {
        let wanted = settings::agreed(envelope.map_or(Vec::new(), settings::of_envelope))?;
        let (keyed, header): (Vec<Setting>, Vec<Setting>) =
            wanted.into_iter().partition(|setting| setting.key().is_some());
        let (key, mut format) = self.dialect(&header);
        let changes = settings::apply(&keyed, &mut format);
        let keys = [key].into_iter().chain(changes.into_iter().filter_map(Setting::key));
        Some(TypeKeys { keys: keys.collect(), format })
    }

    /// The format keys of a field, unless its parts differ in a way that one set of keys cannot say.
    pub(super) fn of_field(&mut self, field: &Field, mut format: Format) -> Option<Vec<String>> {
        let (ty, wanted) = (&field.ty, settings::agreed(settings::of_field(field))?);
        // Rust gives an option no flag if its value can say null.
        let has_both = |ty: &Type| matches!(ty, Type::Option { flag: Flag::Bool(_), item } if item.null().is_some());
        if ty.walk().into_iter().any(has_both) {
            return None;
        }
        let (outermost, mut keys) = (ty.outermost(), Vec::new());
        let special_count = special_count(ty)?;
        let is_count_taken = special_count.is_some() || is_counted_by_a_field(ty);
        let has_two_bools = [Setting::Bool(BoolWidth::U32), Setting::ListBool(BoolWidth::U8)]
            .iter()
            .all(|setting| wanted.contains(setting));
        // A special count takes the `count` key, and `bool` sets all bools alike.
        let has_no_key = |setting: &Setting| {
            is_count_taken && matches!(setting, Setting::Count(_) | Setting::NullableCount(_))
                || has_two_bools && matches!(setting, Setting::Bool(_) | Setting::ListBool(_))
        };
        let keyless: Vec<Setting> = wanted.iter().copied().filter(has_no_key).collect();
        if keyless.iter().any(|setting| setting.apply(format) != format) {
            let key;
            (key, format) = self.dialect(&keyless);
            keys.push(key);
        }
        let changes = settings::apply(&wanted, &mut format);
        let own_keys: Option<Vec<String>> = changes.into_iter().map(Setting::key).collect();
        if own_keys.is_none() {
            keys = vec![self.dialect(&wanted).0];
        }
        keys.extend(special_count.map(|special| format!("count = {special}")));
        let is_open_text = matches!(outermost, Type::Text(_)) && outermost.takes_rest();
        keys.extend(is_open_text.then(|| "len = rest".into()));
        keys.extend(own_keys.into_iter().flatten());
        keys.extend(outermost.max().map(|max| format!("max = {max}")));
        let limited = ty.walk().into_iter().filter_map(Type::max).count();
        (limited == usize::from(outermost.max().is_some())).then_some(keys)
    }

    /// The key and format of a dialect with the usual settings, but for `exceptions`.
    fn dialect(&mut self, exceptions: &[Setting]) -> (String, Format) {
        let mut wanted = [exceptions, &self.usual].concat();
        wanted.sort_by_key(|setting| setting.rank());
        wanted.dedup_by_key(|setting| setting.rank());
        let candidates = self.bases.iter().map(|&(base, mut format)| {
            let changes = settings::apply(&wanted, &mut format);
            let name =
                if RESERVED.contains(&base) { base.into() } else { format!("dialect::{base}") };
            Used { name, format, base, changes }
        });
        let nearest = candidates.min_by_key(|candidate| candidate.changes.len());
        let mut nearest = nearest.expect("there are built-in dialects");
        let known = self.used.iter().position(|used| used.format == nearest.format);
        let index = known.unwrap_or_else(|| {
            if !nearest.changes.is_empty() {
                nearest.name = match self.own().count() {
                    0 => OWN.into(),
                    earlier => format!("{OWN}{}", earlier + 1),
                };
            }
            self.used.push(nearest);
            self.used.len() - 1
        });
        (format!("dialect = {}", self.used[index].name), self.used[index].format)
    }

    fn own(&self) -> impl Iterator<Item = &Used> {
        self.used.iter().filter(|used| !used.changes.is_empty())
    }

    /// The paths to import from `wire_core`.
    pub(super) fn imports(&self) -> Vec<String> {
        let import = |used: &Used| match RESERVED.contains(&&used.name[..]) {
            true => format!("dialect::{}", used.name),
            false => "dialect".into(),
        };
        self.used.iter().map(import).collect()
    }

    pub(super) fn write_definitions(&self, code: &mut Code) {
        for Used { name, base, changes, .. } in self.own() {
            code.gap();
            code.line(format!("/// Where this protocol differs from `{base}`."));
            code.line(format!("pub struct {name};"));
            code.gap();
            code.open(format!("impl dialect::Dialect for {name} {{"));
            let start = format!("const FORMAT: dialect::Format = dialect::{base}::FORMAT");
            let calls: Vec<String> = changes.iter().map(|change| change.call()).collect();
            // Generated files stay as they are under rustfmt, which would lay this out by its length.
            code.line("#[rustfmt::skip]");
            code.line(start);
            for (index, call) in calls.iter().enumerate() {
                code.line(format!("    {call}{}", if index + 1 == calls.len() { ";" } else { "" }));
            }
            code.close("}");
        }
    }
}

/// The settings that the types call for, the most common first. They stand in for the format of a
/// schema that has none.
fn by_frequency(schema: &Schema) -> impl Iterator<Item = Setting> {
    let mut counts: Vec<(Setting, usize)> = Vec::new();
    for definition in schema.definitions.values() {
        let fields = definition.all_fields().flat_map(settings::of_field);
        let envelope =
            definition.as_enum().into_iter().flat_map(|of| settings::of_envelope(&of.envelope));
        for setting in fields.chain(envelope).filter_map(Setting::in_dialect) {
            match counts.iter_mut().find(|(known, _)| *known == setting) {
                Some((_, count)) => *count += 1,
                None => counts.push((setting, 1)),
            }
        }
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().map(|(setting, _)| setting)
}

/// The field's own key then spells the `count`.
fn is_counted_by_a_field(ty: &Type) -> bool {
    ty.outermost().as_collection().is_some_and(|collection| collection.count == Count::From)
}

/// The `count` that is no prefix, if the field needs one. The outer `None` is for a mixture.
fn special_count(ty: &Type) -> Option<Option<String>> {
    let has_array = |is_counted| {
        let is_one = |part: &Type| matches!(part, Type::Array(Array { count, .. }) if count.is_some() == is_counted);
        ty.walk().into_iter().any(is_one)
    };
    let own = ty.outermost().as_collection().and_then(|collection| match collection.count {
        Count::Prefix(_) | Count::From => None,
        Count::Rest => Some("rest".into()),
        Count::Until(end) => Some(match end.bytes() {
            [byte] => format!("until({byte:#04x})"),
            bytes => format!("until(b\"{}\")", bytes.escape_ascii()),
        }),
        Count::Flagged(_) => Some("flagged".into()),
    });
    match (has_array(false), has_array(true) || own.is_some() || is_counted_by_a_field(ty)) {
        (true, true) => None,
        (true, false) => Some(Some("none".into())),
        (false, _) => Some(own),
    }
}
