//! Enums with a tag: a C# `enum` if no variant has fields, or else a class for each variant.

use super::class::{READ, SIZE, WRITE};
use super::facts::Enum;
use super::plan::{Item, Role};
use super::spelling::{Speller, keyword, number_method, prefix};
use super::{block, declare, doc, names};
use crate::describe::{Prefix, Primitive};
use crate::tools::codegen::code::Code;
use std::prelude::rust_2024::*;

/// What the base class of variants declares, beyond what any class does.
pub(super) const MEMBERS: &[&str] = &["ReadFrom", "ReadVariant", "IsUnknownId"];

/// The name of a variant or message among the values of an `enum`, which keeps its number in a
/// hidden field `value__`.
pub(super) fn value_name(name: &str) -> String {
    names::avoiding(&name.replace('.', "_"), |name| name == "value__")
}

pub(super) fn value(name: &str, id: i64) -> String {
    format!("{} = {id},", names::escaped(&value_name(name)))
}

pub(super) fn plain(item: &Item<'_>, of: Enum<'_>, code: &mut Code) {
    let base = match of.id().primitive {
        Primitive::I32 => String::new(),
        other => format!(" : {}", keyword(other)),
    };
    block(code, format!("public enum {}{base}", names::escaped(item.name())), |code| {
        for variant in of.variants {
            for (name, text) in variant.names() {
                doc(code, text);
                code.line(value(name, variant.id));
            }
        }
    });
}

/// The class that reads and writes an `enum`, which in C# can hold any number.
pub(super) fn tags(speller: Speller<'_>, item: &Item<'_>, of: Enum<'_>, code: &mut Code) {
    let (ty, tag) = (speller.item(of.name, Role::Value), keyword(of.id().primitive));
    let method = number_method(of.id());
    block(code, format!("internal static class {}", names::escaped(item.name())), |code| {
        let write = format!("Write(Span<byte> output, ref WireWriter writer, {ty} value)");
        block(code, format!("public static void {write}"), |code| {
            code.line(format!("var tag = ({tag})value;"));
            block(code, "if (!IsValid(tag))", |code| code.line("throw writer.UnknownTag(tag);"));
            code.line(format!("writer.{method}(output, tag);"));
        });
        code.gap();
        let read = "Read(ReadOnlySpan<byte> input, ref WireReader reader)";
        block(code, format!("public static {ty} {read}"), |code| {
            code.line(format!("var tag = reader.{method}(input);"));
            block(code, "if (!IsValid(tag))", |code| code.line("throw reader.UnknownTag(tag);"));
            code.line(format!("return ({ty})tag;"));
        });
        code.gap();
        block(code, "private static bool IsValid(long tag)", |code| {
            let otherwise = of.other.map_or("false".into(), |other| of.keeps(other, "tag"));
            if_known(code, of, "tag", "true", &otherwise);
        });
    });
}

pub(super) fn base_class(speller: Speller<'_>, item: &Item<'_>, of: Enum<'_>, code: &mut Code) {
    let (name, tag) = (names::escaped(item.name()), prefix(Prefix::Int(of.id())));
    let ty = speller.item(of.name, Role::Value);
    block(code, format!("public abstract partial class {name} : IWireVariant"), |code| {
        empty_case(speller, of, &ty, code);
        code.gap();
        // Only the classes inside it can be variants.
        block(code, format!("private {name}()"), |_| {});
        code.gap();
        code.line("public abstract long WireId { get; }");
        code.line(format!("public WirePrefix WireTagPrefix => {tag};"));
        code.gap();
        [SIZE, WRITE, READ].iter().for_each(|each| code.line(format!("public abstract {each};")));
        read_all(code, &ty, "ReadFrom", "ReadVariant");
        code.gap();
        let parameters = format!("ReadOnlySpan<byte> input, ref WireReader reader, {ty} old");
        block(code, format!("internal static {ty} ReadVariant({parameters})"), |code| {
            code.line(format!("long id = reader.Integer(input, {tag});"));
            choose_case(speller, of, &ty, "UnknownTag", code);
            code.line("value.ReadFields(input, ref reader);");
            code.line("return value;");
        });
        is_unknown_id(of, code);
        let mut variants: Vec<_> = speller.plan.nested_in(&item.path).collect();
        variants.sort_by_key(|variant| variant.kind.case().unwrap_or(usize::MAX));
        variants.into_iter().for_each(|variant| declare(speller.plan, variant, code));
    });
}

/// What is written for a field of this enum that is null.
pub(super) fn empty_case(speller: Speller<'_>, of: Enum<'_>, ty: &str, code: &mut Code) {
    if !speller.plan.facts.in_fields.contains(of.name) {
        return;
    }
    code.line(match of.empty_variant().is_some() || of.other.is_some() {
        true => {
            let class = speller.item(of.name, Role::Case(of.empty_variant()));
            format!("internal static readonly {ty} WireEmpty = new {class}();")
        }
        false => format!("internal static {ty} WireEmpty => throw WireException.NoVariants();"),
    });
}

/// The public method that reads a whole input as whichever variant it holds.
pub(super) fn read_all(code: &mut Code, ty: &str, name: &str, inner: &str) {
    code.gap();
    doc(code, "Reads all of the input, into the old object if that has the right class.");
    let parameters = format!(
        "ReadOnlySpan<byte> input, {ty} old = null, WireLimits limits = default(WireLimits)"
    );
    block(code, format!("public static {ty} {name}({parameters})"), |code| {
        code.line("var reader = new WireReader(input.Length, limits);");
        code.line(format!("var value = {inner}(input, ref reader, old);"));
        code.line("reader.RequireEnd(input);");
        code.line("return value;");
    });
}

/// Statements that set `value` to an object for `id`: `old` if that is one.
pub(super) fn choose_case(
    speller: Speller<'_>,
    of: Enum<'_>,
    ty: &str,
    error: &str,
    code: &mut Code,
) {
    let object = |case| format!("old as {0} ?? new {0}()", speller.item(of.name, Role::Case(case)));
    let refuse = |code: &mut Code| code.line(format!("throw reader.{error}(id);"));
    code.line(format!("{ty} value;"));
    block(code, "switch (id)", |code| {
        for (at, variant) in of.variants.iter().enumerate() {
            code.line(format!("case {}: value = {}; break;", variant.id, object(Some(at))));
        }
        if of.other.is_none() {
            return code.line(format!("default: throw reader.{error}(id);"));
        }
        code.open("default:");
        block(code, "if (!IsUnknownId(id))", refuse);
        code.line(format!("var unknown = {};", object(None)));
        code.line("unknown.id = id;");
        code.line("value = unknown;");
        code.close("    break;");
    });
}

pub(super) fn is_unknown_id(of: Enum<'_>, code: &mut Code) {
    if let Some(other) = of.other {
        code.gap();
        block(code, "internal static bool IsUnknownId(long id)", |code| {
            if_known(code, of, "id", "false", &of.keeps(other, "id"));
        });
    }
}

/// Statements that return `then` if a variant has the id in `value`, or else `otherwise`.
fn if_known(code: &mut Code, of: Enum<'_>, value: &str, then: &str, otherwise: &str) {
    if !of.variants.is_empty() {
        block(code, format!("switch ({value})"), |code| {
            of.variants.iter().for_each(|variant| code.line(format!("case {}:", variant.id)));
            code.line(format!("    return {then};"));
        });
    }
    code.line(format!("return {otherwise};"));
}
