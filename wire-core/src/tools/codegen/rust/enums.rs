//! Writes an enum, and after a framed one, the structs of its messages.

use super::fields::Owner;
use super::{Derives, File, doc, is_wrapped, lints, name_key, names};
use crate::describe::{Envelope, KEEP_ALIVE_ID, Other, Variant, magic_key};
use crate::dialect::Format;
use crate::tools::codegen::Language;
use crate::tools::codegen::names::Scope;
use crate::tools::schema::{NamedEnum, Problem};

impl<'a> File<'a> {
    pub(super) fn enumeration(&mut self, item: NamedEnum<'a>) {
        let Some(mut own) = self.dialects.of_type(Some(&item.envelope)) else {
            let cause = "has a header in two byte orders, which no Rust dialect has";
            return self.problems.push(Problem::new(format!("`{}` {cause}", item.name)));
        };
        let identifier = self.names.of(item.name).to_owned();
        let full_names: Vec<&str> = item.case_names().collect();
        let (identifiers, mut scope) = (names::variants(&full_names), Scope::default());
        for (full_name, identifier) in full_names.iter().zip(&identifiers) {
            scope.claim(identifier, &format!("{}.{full_name}", item.name), self.problems);
        }

        let default = Language::Rust.empty_variant(&item);
        let default = default.filter(|_| !item.is_framed() || self.in_fields.contains(item.name));
        let derives = Derives {
            is_plain: item.is_plain(),
            has_default: default.is_some(),
            is_ordered: self.traits.is_ordered(item.name),
        };
        let fields = item.variants.iter().flat_map(|variant| &variant.fields);
        let framed = item.is_framed().then(|| "framed".into());
        let header = item
            .header()
            .and_then(|header| header.name.as_deref())
            .map(|header| format!("header = {}", self.names.of(header)));
        own.keys
            .splice(..0, framed.into_iter().chain(header).chain(name_key(item.name, &identifier)));
        // The derive takes tags of more than 32 bits only with this key, whatever the dialect says.
        if let Envelope::Tag(tag) = item.envelope
            && !tag.is_narrow()
            && !own.keys.iter().any(|key| key.starts_with("tag = "))
        {
            own.keys.push(format!("tag = {}", tag.ty));
        }
        own.keys.extend(magic_key(&item.magic));
        own.keys.extend(item.route.keys().map(String::from));
        let are_all_extensible = item.variants.iter().all(|message| message.extensible);
        let extensible = |is_so: bool| is_so.then(|| String::from("extensible"));
        own.keys.extend(extensible(are_all_extensible && !item.variants.is_empty()));
        if let Some(message) = item.as_struct() {
            let has_default = self.traits.all_have_default(&message.fields);
            let lints = lints::for_type(&identifier, &[], fields);
            self.preamble(&item.doc, Derives { has_default, ..derives }, &own.keys, lints);
            let head = format!("pub struct {identifier}");
            let owner = Owner { place: item.name, head, is_struct: true, format: own.format };
            return self.fields(owner, &message.fields);
        }
        self.preamble(
            &item.doc,
            derives,
            &own.keys,
            lints::for_type(&identifier, &identifiers, fields),
        );
        if identifiers.is_empty() {
            return self.code.line(format!("pub enum {identifier} {{}}"));
        }
        self.code.open(format!("pub enum {identifier} {{"));
        // They must fit on 32-bit targets too.
        let fit = item.variants.iter().all(|variant| i32::try_from(variant.id).is_ok());
        let has_discriminants = item.is_plain() && item.other.is_none() && fit;
        for (index, (variant, identifier)) in
            item.definition.variants.iter().zip(&identifiers).enumerate()
        {
            doc(&mut self.code, &variant.doc);
            if default == Some(index) {
                self.code.line("#[default]");
            }
            let id = (!has_discriminants).then(|| id_key(variant.id));
            let keys = [
                id,
                name_key(&variant.name, identifier),
                extensible(variant.extensible && !are_all_extensible),
            ];
            self.attribute(&Vec::from_iter(keys.into_iter().flatten()));
            if has_discriminants {
                self.code.line(format!("{identifier} = {},", variant.id));
            } else {
                self.variant(item, variant, identifier, own.format);
            }
        }
        if let Some(other) = &item.other {
            self.other(other, &identifiers[item.variants.len()], item.is_framed());
        }
        self.code.close("}");
        self.aliases(item, &identifier, &identifiers, &mut scope);

        for message in &item.definition.variants {
            if let Some(identifier) = self.names.of_message(item.name, message).map(str::to_owned) {
                self.structure(
                    &message.name,
                    &identifier,
                    &message.doc,
                    &message.fields,
                    Some(item.name),
                );
            }
        }
    }

    fn variant(
        &mut self,
        item: NamedEnum<'a>,
        variant: &'a Variant,
        identifier: &str,
        format: Format,
    ) {
        if item.is_framed() && is_wrapped(variant) {
            self.code.line(format!("{identifier}({}),", self.wrapped(item, variant)));
        } else {
            let place = &format!("{}.{}", item.name, variant.name);
            self.fields(
                Owner { place, head: identifier.into(), is_struct: false, format },
                &variant.fields,
            );
        }
    }

    /// The struct that has the fields of `message`.
    pub(super) fn wrapped(&self, item: NamedEnum<'a>, message: &'a Variant) -> &str {
        self.names.of_message(item.name, message).unwrap_or_else(|| self.names.of(&message.name))
    }

    /// Writes each alias as a constant, which code can use and match on as if it were a variant.
    fn aliases(
        &mut self,
        item: NamedEnum<'a>,
        owner: &str,
        identifiers: &[String],
        scope: &mut Scope,
    ) {
        let pairs = item.variants.iter().zip(identifiers);
        let aliases =
            pairs.flat_map(|(variant, of)| variant.aliases.iter().map(move |alias| (alias, of)));
        let named = aliases.map(|(alias, of)| (alias, names::variant(&alias.name), of));
        // `ON` and `On` are one name in Rust.
        let named: Vec<_> = named.filter(|(_, identifier, of)| identifier != *of).collect();
        if named.is_empty() {
            return;
        }
        self.code.gap();
        self.code.line("#[allow(non_upper_case_globals)]");
        self.code.open(format!("impl {owner} {{"));
        for (alias, identifier, of) in named {
            scope.claim(&identifier, &format!("{}.{}", item.name, alias.name), self.problems);
            doc(&mut self.code, &alias.doc);
            self.code.line(format!("pub const {identifier}: Self = Self::{of};"));
        }
        self.code.close("}");
    }

    fn other(&mut self, other: &Other, identifier: &str, is_framed: bool) {
        doc(&mut self.code, &other.doc);
        let keys = ["other".into()].into_iter().chain(name_key(&other.name, identifier));
        self.attribute(&keys.collect::<Vec<_>>());
        let body = match (is_framed, other.max) {
            (false, _) => String::new(),
            (true, None) => ", Vec<u8>".into(),
            (true, Some(max)) => format!(", #[wire(max = {max})] Vec<u8>"),
        };
        self.code.line(format!("{identifier}({}{body}),", other.holds));
    }
}

/// A literal with no suffix would be an `i32`.
fn id_key(id: i128) -> String {
    let suffix = match id {
        KEEP_ALIVE_ID => return "keep_alive".into(),
        _ if i32::try_from(id).is_ok() => "",
        _ if u32::try_from(id).is_ok() => "_u32",
        ..0 => "_i64",
        _ => "_u64",
    };
    format!("id = {id}{suffix}")
}
